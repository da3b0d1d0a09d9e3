import { readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { configure, hook, payloadFor, send } from '../../support/hook.ts';
import { installedOnce } from '../../support/installed.ts';

const installed = installedOnce();
const denied = (cause) => ({ status: 2, reason: expect.stringContaining(cause) });

test('a pass prints nothing, a question exits 0, and a denial exits 2 with its JSON', async () => {
  const project = installed(`it's a "$project"`);
  expect(await hook(project, 'ls')).toMatchObject({ status: 0, stdout: '', stderr: '' });
  expect(await hook(project, 'npm i zod')).toMatchObject({ status: 0, decision: 'ask' });
  const { status, reply } = await hook(project, `node -e "fs.readFileSync('.env')"`);
  expect([status, reply.hookSpecificOutput]).toMatchObject([
    2,
    { hookEventName: 'PreToolUse', permissionDecision: 'deny' },
  ]);
});

test.each([
  ['', 'not a JSON object'],
  ['{"tool_name":"Bash"', 'not a JSON object'],
  ['[]', 'not a JSON object'],
  ['{"cwd":"/","tool_input":{}}', 'tool_name'],
  ['{"cwd":"/","tool_name":"Bash","tool_input":"ls"}', 'tool_input'],
  ['{"cwd":"/","tool_name":"Bash","tool_input":{"command":["ls"]}}', 'command'],
  ['{"cwd":"/","tool_name":"Read","tool_input":{}}', 'file_path'],
  ['{"cwd":"/","tool_name":"Bash","tool_input":{"command":"ls"},"agent_type":5}', 'agent_type'],
])('the payload %j is denied', async (input, cause) =>
  expect(await send(installed(), input)).toMatchObject(denied(cause)),
);

test.each([
  ['a missing guard', (project) => rmSync(project.path('.claude/hooks'), { recursive: true }), 'cannot load'],
  ['an emptied guard', (project) => project.write('.claude/hooks/hookrail/guard.cjs', ''), 'cannot load'],
  ['a missing part', (project) => rmSync(project.path('.claude/hooks/hookrail/shell.cjs')), 'shell.cjs'],
  [
    'a crash',
    (project) => project.write('.claude/hooks/hookrail/shell.cjs', 'throw new Error("boom")'),
    'crashed: boom',
  ],
  ['a missing config', (project) => rmSync(project.path('.claude/hookrail.json')), 'hookrail.json is missing'],
  ['an invalid config', (project) => configure(project, { presets: 'standard' }), 'unknown key "presets"'],
])('%s denies', async (_, damage, cause) => {
  const project = installed();
  expect((await hook(project, 'ls')).decision).toBe('pass');
  damage(project);
  expect(await hook(project, 'ls')).toMatchObject(denied(cause));
});

test('SQL code loads only when SQL appears, and the WHERE grammar only when a clause needs it', async () => {
  const project = installed();
  rmSync(project.path('.claude/hooks/hookrail/where.cjs'));
  expect((await hook(project, 'psql -c "DELETE FROM t WHERE id = 1"')).decision).toBe('pass');
  rmSync(project.path('.claude/hooks/hookrail/sql.cjs'));
  expect((await hook(project, 'git status | head')).decision).toBe('pass');
  expect(await hook(project, 'psql -c "SELECT 1"')).toMatchObject(denied('sql.cjs'));
});

test('the code cache is written once, outside the project', async () => {
  const project = installed();
  const cache = join(project.home, '.claude/hookrail/cache');
  const files = () => readdirSync(cache).map((name) => [name, statSync(join(cache, name)).ino]);
  await hook(project, 'ls');
  const first = files();
  await hook(project, 'psql -c "SELECT 1"');
  expect(files()).toEqual(first);
});

test('a damaged or unwritable code cache changes nothing', async () => {
  const project = installed();
  await hook(project, 'ls');
  const cache = join(project.home, '.claude/hookrail/cache');
  expect(readdirSync(cache).length).toBeGreaterThan(0);
  for (const name of readdirSync(cache)) writeFileSync(join(cache, name), 'damaged');
  expect(await hook(project, 'git push -f')).toMatchObject(denied('git/force-push'));
  rmSync(cache, { recursive: true });
  writeFileSync(cache, '');
  expect(await hook(project, 'ls')).toMatchObject({ status: 0, stdout: '' });
});

test('a config with a BOM, and a stdin that stays open, give the clean result', async () => {
  const project = installed();
  project.write('.claude/hookrail.json', '\ufeff{"version":1,"rules":{"packages/add":"off"}}\r\n');
  expect((await send(project, payloadFor(project, 'npm i zod'), { keepOpen: true })).decision).toBe('pass');
});

test('a stdin that never brings a payload is denied', async () => {
  const replies = await Promise.all(['', '{"tool_name":'].map((input) => send(installed(), input, { keepOpen: true })));
  expect(replies).toMatchObject(Array(2).fill(denied('seconds of waiting')));
});
