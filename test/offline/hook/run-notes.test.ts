import { execSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { hook, logOf } from '../../support/hook.ts';
import { installedOnce } from '../../support/installed.ts';

const installed = installedOnce();

function session() {
  const project = installed();
  project.env.CLAUDE_CODE_SESSION_ID = 'test';
  const fire = (event, id, command = '') => hook(project, command, { hook_event_name: event, tool_use_id: id });
  return { project, fire, stop: async () => (await fire('Stop')).reply.systemMessage };
}

test('the log says which questions were approved, whether the call then worked or failed', async () => {
  const { project, fire } = session();
  project.env.HOOKRAIL_MASKING = '1';
  await Promise.all(['a', 'b', 'c'].map((name) => fire('PreToolUse', name, `npm install ${name}`)));
  await fire('PostToolUse', 'a');
  await fire('PostToolUseFailure', 'b');
  await fire('PostToolUse', 'unasked');
  expect(logOf(project).filter(({ approved }) => approved)).toMatchObject([{ id: 'a' }, { id: 'b' }]);
  const { stdout } = project.run('log');
  expect(stdout.match(/install \w.*/g).sort()).toEqual([
    'install a  [packages/add]  [approved]',
    'install b  [packages/add]  [approved]',
    'install c  [packages/add]  [not approved]',
  ]);
});

test('a run ends with its counts and a command that shows those calls, once', async () => {
  const { project, fire, stop } = session();
  project.write('notes.txt', 'only copy');
  const calls = ['git push -f', 'git push --mirror', 'rm notes.txt', 'npm install a', 'npm install b', 'ls'];
  await Promise.all(calls.map((command, index) => fire('PreToolUse', `call${index}`, command)));
  await fire('PostToolUse', 'call3');
  const [counts, command] = (await stop()).split(' To review: ');
  expect(counts).toBe('hookrail: 2 calls denied, 1 call not approved, 1 call saved first.');
  const shown = execSync(command, { cwd: project.root, env: project.env, encoding: 'utf8' });
  expect(calls.slice(0, 5).filter((call) => !shown.includes(call))).toEqual([]);
  expect(await stop()).toBeUndefined();
});

test('a run whose only question was approved ends in silence', async () => {
  const { fire, stop } = session();
  await fire('PreToolUse', 'a', 'npm install a');
  await fire('PostToolUse', 'a');
  expect(await stop()).toBeUndefined();
});
