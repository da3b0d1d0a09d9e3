import { describe, expect, test } from 'vitest';
import { bash } from '../../cli/self-test/session/script.ts';
import { claudeVersions } from '../../tools/on-demand.ts';
import { claude, skill } from '../support/claude.ts';
import { configure, logOf } from '../support/hook.ts';
import { installedOnce } from '../support/installed.ts';
import { checkout, scratchProject } from '../support/project.ts';

const userLog = '../home/.claude/hookrail/audit.jsonl';

describe.each([
  ['a project install', installedOnce(), undefined],
  ['a user install', installedOnce('--scope', 'user'), userLog],
  ['the plugin', () => scratchProject(), userLog, checkout],
])('under %s', (_, make, log, pluginDir) => {
  function prepare() {
    const project = make();
    configure(project, { custom: [{ id: 'no', command: 'touch denied', decision: 'deny' }] });
    return [project, { cwd: project.root, home: project.home, pluginDir, allowedTools: ['Bash', 'Skill'] }];
  }

  test("a skill's inline command is judged with its arguments filled in, and logged", async () => {
    const [project, options] = prepare();
    const steps = ['passed', 'denied'].map((name) => skill(project, 'mark', 'touch $ARGUMENTS', name));
    const { conversation } = await claude({ ...options, steps });
    expect(['passed', 'denied'].filter(project.has)).toEqual(['passed']);
    expect(conversation).toContain('blocked by hook: Denied by custom/no');
    expect(logOf(project, log).filter(({ tool }) => tool !== 'Skill')).toMatchObject([
      { tool: 'Bash', cmd: 'touch passed', decision: 'pass' },
      { tool: 'Bash', cmd: 'touch denied', decision: 'deny', rule: 'custom/no' },
    ]);
  });

  test('a Claude Code that does not know the event still runs the other handlers', async () => {
    const [project, options] = prepare();
    await claude({ ...options, version: claudeVersions.old, steps: [bash('touch passed'), bash('touch denied')] });
    expect(['passed', 'denied'].filter(project.has)).toEqual(['passed']);
  });
});
