import { expect, test } from 'vitest';
import { hook, logOf, payloadFor, send } from '../../support/hook.ts';
import { selfTest } from '../../support/installed.ts';
import { scratchProject, snapshot } from '../../support/project.ts';
import { config, local, settings, succeed } from '../../support/steps.ts';
import { fire } from '../../support/team.ts';
import release from './release-0.1.0.json';

const log = '.claude/audit.jsonl';
const edited = '.claude/agents/sales.md';
const oldHandler = JSON.parse(release.after[local]).hooks.PreToolUse[0].hooks[0];

test('an install of 0.1.0 updates with its policy, analysts, edits and log whole', async () => {
  const entry = { ts: '2026-01-01T00:00:00.000Z', tool: 'Bash', cmd: 'echo old', cwd: '/', decision: 'pass' };
  const theirs = {
    [config]: release.after[config].replace('"standard"', '"standard",\n  "rules": { "packages/add": "deny" }'),
    [edited]: `${release.after[edited]}Money is in cents.\n`,
    [log]: `${JSON.stringify(entry)}\n`,
  };
  const project = scratchProject({ ...release.after, ...theirs });
  succeed(project, 'update', '--yes');
  expect(snapshot(project.root)).toMatchObject(theirs);
  expect(project.read('.claude/agents/stock.md')).toContain('hook.sh');
  expect([settings, local].filter((file) => project.read(file).includes('guard.cjs'))).toEqual([]);
  expect(project.has('.claude/hooks/hookrail/shell.cjs')).toBe(false);
  expect(selfTest(project).findings.filter(({ level }) => level === 'problem')).toEqual([]);
  expect(succeed(project, 'update', '--yes')).toContain('Nothing to change');

  expect((await hook(project, 'npm i zod')).decision).toBe('deny');
  expect((await fire(project, 'SubagentStart', { agent_type: 'stock' })).stdout).toContain('Connect with: ');
  expect(logOf(project).map(({ cmd }) => cmd)).toEqual(['echo old', 'npm i zod']);
  expect(succeed(project, 'log')).toContain('echo old');
});

test("a teammate's old local handlers work after the update is pulled, and the next start replaces them", async () => {
  const project = scratchProject(release.after);
  succeed(project, 'update', '--yes');
  for (const file of [local, '.claude/hooks/hookrail/receipt.local.json']) project.write(file, release.after[file]);
  const call = (command) => send(project, payloadFor(project, command), { handler: oldHandler });
  expect([(await call('ls')).decision, (await call('git push -f')).decision]).toEqual(['pass', 'deny']);
  await fire(project, 'SessionStart');
  expect(JSON.parse(project.read(local)).hooks).toEqual(JSON.parse(project.read(settings)).hooks);
});

test.each([[['update']], [[]]])("uninstall gives back the user's bytes, after %j", (commands) => {
  const project = scratchProject(release.after);
  for (const command of commands) succeed(project, command, '--yes');
  succeed(project, 'uninstall', '--yes');
  expect(snapshot(project.root)).toEqual(release.before);
  expect([project.has('.git/hookrail'), project.read('.git/info/exclude').includes('hookrail')]).toEqual([
    false,
    false,
  ]);
});
