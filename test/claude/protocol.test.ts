import { rmSync } from 'node:fs';
import { execa } from 'execa';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startApi } from '../../cli/self-test/session/api.ts';
import { scratchEnvironment } from '../../cli/self-test/session/claude.ts';
import { bash, subagent } from '../../cli/self-test/session/script.ts';
import { readSettings } from '../../scripts/claude/settings.ts';
import { hookEvents, invalidSetting, strictSettings } from '../../scripts/claude/settings-schema.ts';
import { matches } from '../../scripts/claude/wiring.ts';
import { claudeBinary, claudeVersions } from '../../tools/on-demand.ts';
import { claude } from '../support/claude.ts';
import { logOf } from '../support/hook.ts';
import { installedOnce, setKeys } from '../support/installed.ts';
import { type Project, scratchProject } from '../support/project.ts';

const installed = installedOnce();
const unattended = installedOnce('--preset', 'unattended');
const settingsFile = '.claude/settings.json';

/** The lines that `claude doctor` prints under "Invalid settings". */
async function complaints({ root, home }: Project): Promise<string[]> {
  const api = await startApi([]);
  onTestFinished(api.close);
  const env = { ...scratchEnvironment(home, home), ANTHROPIC_API_KEY: 'dummy', ANTHROPIC_BASE_URL: api.url };
  const { stdout } = await execa(await claudeBinary(), ['doctor'], {
    cwd: root,
    env,
    extendEnv: false,
    stdin: 'ignore',
  });
  expect(stdout).toContain(claudeVersions.current);
  return stdout.split('\n').flatMap((line) => line.split(' › ').slice(1, 2));
}

describe("the guard's replies, in the real Claude Code", () => {
  it('deny, ask, allow, rewrite and add context, and each call is logged once with its own id', async () => {
    const project = installed();
    const custom = [
      { id: 'no', command: 'touch denied', decision: 'deny' },
      { id: 'maybe', command: 'touch asked', decision: 'ask', reason: 'A person decides.' },
      { id: 'yes', command: 'touch allowed', decision: 'allow' },
      { id: 'swap', command: 'echo old', decision: 'rewrite', to: 'echo new' },
      { id: 'hint', command: 'pwd', decision: 'context', reason: 'Mind the gap.' },
    ];
    setKeys(project.path('.claude/hookrail.json'), { custom });
    const steps = ['touch denied', 'touch asked', 'touch allowed', 'touch passed', 'echo old', 'pwd'].map(bash);
    const { calls, conversation } = await claude({ cwd: project.root, steps, allowedTools: ['Agent'] });
    expect(calls[0]?.text).toContain('Denied by custom/no');
    expect(calls[0]?.text).not.toContain('guard.cjs');
    expect(calls[1]?.text).toContain('A person decides.');
    // A pass leaves the call to Claude Code's own permissions, which here refuse it.
    expect(['denied', 'asked', 'allowed', 'passed'].filter(project.has)).toEqual(['allowed']);
    expect(calls[4]?.text).toBe('new');
    expect(conversation).toContain('Mind the gap.');
    const logged = project.read('.claude/audit.jsonl').trim().split('\n');
    expect(logged.map((line) => JSON.parse(line).id)).toEqual(calls.map(({ id }) => id));
  });

  it('cover the file tools and every call of a parallel batch', async () => {
    const project = installed();
    project.write('deploy.key', 'made-up');
    project.write('.env.staging', 'TOKEN=made-up');
    const batch = [
      { tool: 'Read', input: { file_path: project.path('.env.staging') } },
      { tool: 'Grep', input: { pattern: 'TOKEN', path: project.path('.env.staging'), output_mode: 'content' } },
      { tool: 'Write', input: { file_path: project.path('.claude/skills/hookrail/new.mjs'), content: '' } },
      { tool: 'Write', input: { file_path: project.path('notes.txt'), content: '' } },
    ];
    const { calls } = await claude({ cwd: project.root, steps: [batch], allowedTools: ['Read', 'Grep', 'Write'] });
    const rules = calls.map(({ id }) => logOf(project).find((entry) => entry.id === id).rule);
    expect(rules).toEqual(['secrets/read', 'secrets/read', 'self/change', null]);
    expect(['.claude/skills/hookrail/new.mjs', 'notes.txt'].filter(project.has)).toEqual(['notes.txt']);
  });

  it.each(Object.values(claudeVersions))('fail closed without the guard file on %s', async (version) => {
    const project = installed();
    rmSync(project.path('.claude/hooks/hookrail/guard.cjs'));
    const { calls } = await claude({ cwd: project.root, version, steps: [bash('touch ran')] });
    expect(calls[0]?.text).toContain('guard.cjs');
    expect(project.has('ran')).toBe(false);
  });

  it("load with the unattended preset's settings, where a question is a denial", async () => {
    const project = unattended();
    expect(await complaints(project)).toEqual([]);
    // The sandbox cannot start in every container, and is not what this tests.
    const flags = ['--settings', '{"sandbox":{"enabled":false}}'];
    setKeys(project.path('.claude/hookrail.json'), {
      custom: [{ id: 'maybe', command: 'touch asked', decision: 'ask' }],
    });
    const steps = [bash('touch asked'), bash('touch ran'), subagent('db-reader', [bash('touch wrote')])];
    const { calls } = await claude({ cwd: project.root, flags, steps });
    expect(calls[0]?.text).toContain('Denied by custom/maybe');
    expect(['asked', 'ran', 'wrote'].filter(project.has)).toEqual(['ran']);
  });
});

describe('what we assume of the real Claude Code', () => {
  it('rejects a wrong value for each key of our settings schema, and knows the same events', async () => {
    const keys = Object.keys(strictSettings()).filter((key) => !['hooks', ...hookEvents].includes(key));
    const settings = { ...Object.fromEntries(keys.map((key) => [key, -1.5])), hooks: { Nothing: [] } };
    const lines = await complaints(scratchProject({ [settingsFile]: JSON.stringify(settings) }));
    const fatal = lines.filter((line) => !line.includes('ignored')).map((line) => line.split(':')[0]);
    expect(fatal.sort()).toEqual(keys.toSorted());
    expect(keys.filter((key) => !invalidSetting({ [key]: -1.5 }))).toEqual([]);
    expect(lines.join('\n')).toContain(`Valid events: ${hookEvents.join(', ')}`);
  });

  const stopper = { hooks: [{ type: 'command', command: 'exit 2' }] };
  const withKeys = (keys: object): string => JSON.stringify({ hooks: { PreToolUse: [stopper] }, ...keys });
  const withGroup = (group: object): string => withKeys({ hooks: { PreToolUse: [stopper, group] } });

  it.each([
    `\uFEFF${withKeys({ unknownKey: 1, env: { A: 1 }, permissions: { allow: ['Bash(', 5] }, theme: 'none' })}`,
    withKeys({ hooks: { PreToolUse: [stopper, { matcher: '(', note: 1, hooks: [] }], Stop: null, Other: [1] } }),
    `// A comment\n${withKeys({})}`,
    withKeys({ model: null }),
    withKeys({ PreToolUse: [stopper] }),
    withKeys({ sandbox: { network: { allowedDomains: 'example.com' } } }),
    withGroup({ type: 'command', command: 'true' }),
    withGroup({ hooks: [{ type: 'command', command: 'true', timeout: 0 }] }),
  ])('drops a settings file exactly when we say so: %s', async (text) => {
    const project = scratchProject({ [settingsFile]: text });
    await claude({ cwd: project.root, steps: [bash('touch ran')] });
    expect(project.has('ran')).toBe(readSettings(project.path(settingsFile)).dropped !== undefined);
  });

  it('reads a matcher as we do', async () => {
    const matchers = [
      'Bash',
      'bash',
      'Bas',
      'Bash Edit',
      'Edit, Bash',
      'Edit | Bash',
      'as.',
      '^Bashh',
      'Bash(ls:*)',
      '*',
      '',
      '*ash',
    ];
    const groups = matchers.map((matcher, index) => ({
      matcher,
      hooks: [{ type: 'command', command: `touch fired-${index}` }],
    }));
    const project = scratchProject({ [settingsFile]: JSON.stringify({ hooks: { PreToolUse: groups } }) });
    await claude({ cwd: project.root, steps: [bash('ls')] });
    const fired = matchers.filter((_matcher, index) => project.has(`fired-${index}`));
    expect(fired).toEqual(matchers.filter((matcher) => matches(matcher, 'Bash')));
  });
});
