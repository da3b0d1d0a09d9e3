import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { settingsHooks } from '../../../scripts/claude/handlers.ts';
import { configure, logOf, payloadFor, send } from '../../support/hook.ts';
import { installedOnce } from '../../support/installed.ts';
import { checkout } from '../../support/project.ts';

const installed = installedOnce();

/** Gives a payload to the project's handler and the plugin's at once, as Claude Code does. */
function toBoth(project, payload) {
  const event = JSON.parse(payload).hook_event_name;
  const handlers = ['project', 'plugin'].map((scope) => settingsHooks(scope)[event][0].hooks[0]);
  return Promise.all(handlers.map((handler) => send(project, payload, { handler })));
}

test('with the plugin too, each keeps its veto, all else happens once, and explain and log show the plugin', async () => {
  const project = installed();
  project.env.CLAUDE_PLUGIN_ROOT = checkout;
  configure(project, { rules: { 'git/force-push': 'off' } });
  const answersTo = async (event, fields) => {
    const payload = JSON.stringify({ session_id: 'test', cwd: project.root, hook_event_name: event, ...fields });
    return (await toBoth(project, payload)).filter(({ stdout }) => stdout).length;
  };
  expect(await answersTo('SessionStart', { agent_type: 'db-reader' })).toBe(1);
  expect(await answersTo('SubagentStart', { agent_type: 'db-reader', agent_id: 'a' })).toBe(1);
  await answersTo('UserPromptSubmit', { prompt_id: 'p' });
  expect(readdirSync(join(project.home, '.claude/hookrail/claims/test'))).toHaveLength(2);

  const decisions = async (command, id) =>
    (await toBoth(project, payloadFor(project, command, { tool_use_id: id }))).map(({ decision }) => decision);
  expect(await decisions('ls', 'toolu_1')).toEqual(['pass', 'pass']);
  expect(await decisions('cat .env', 'toolu_2')).toEqual(['deny', 'deny']);
  expect(logOf(project).map(({ cmd }) => cmd)).toEqual(['ls', 'cat .env']);

  expect(await decisions('git push -f', 'toolu_3')).toEqual(['pass', 'deny']);
  expect(project.run('log', '--denied').stdout).toContain('git push -f');
  expect(project.run('explain', 'git push -f')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('from the plugin'),
  });
});
