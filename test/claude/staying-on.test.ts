import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import type { SessionOptions } from '../../cli/self-test/session/claude.ts';
import { bash } from '../../cli/self-test/session/script.ts';
import { claude } from '../support/claude.ts';
import { installedOnce, setKeys, writeFile } from '../support/installed.ts';
import { checkout, type Project, scratchProject } from '../support/project.ts';

const installed = installedOnce();
const forUser = installedOnce('--scope', 'user');
const [shared, local] = ['.claude/settings.json', '.claude/settings.local.json'];
const userFile = ({ home }: Project): string => join(home, '.claude/settings.json');

/** Claude Code watches for changes only after start-up, and lets a changed file settle before it reloads. */
const settle = (): Promise<void> => pause(4000);

/** Makes each change in mid-session. Returns whether the guard then still stops a call, and `$RELOADED`. */
async function after(project: Project, changes: (() => void)[], options: Partial<SessionOptions> = {}) {
  project.write('.env', 'made-up');
  const steps = [
    () => pause(1500),
    ...changes.flatMap((change) => [change, settle]),
    bash('xxd .env'),
    bash('echo "[$RELOADED]"'),
  ];
  const { calls } = await claude({ cwd: project.root, home: project.home, trust: project.root, steps, ...options });
  return { isGuarded: calls[0]?.text.includes('Denied by secrets/read'), reloaded: calls[1]?.text };
}

describe('a settings change in the real Claude Code', () => {
  it('is refused if it would switch the guard off, and applied otherwise', async () => {
    const env = { RELOADED: 'yes' };
    const both = (project: Project, change: (file: string) => void): void => {
      for (const file of [shared, local]) change(project.path(file));
    };
    const inProject = (...changes: ((project: Project) => void)[]) => {
      const project = installed();
      return after(
        project,
        changes.map((change) => () => change(project)),
      );
    };
    const [user, plugin] = [forUser(), scratchProject({ [local]: '{}' })];
    const runs = {
      harmless: inProject((p) => setKeys(p.path(local), { env })),
      disabled: inProject((p) => setKeys(p.path(local), { env, disableAllHooks: true })),
      removed: inProject((p) => both(p, (file) => setKeys(file, { env, hooks: {} }))),
      deleted: inProject((p) => both(p, rmSync)),
      invalid: inProject((p) => both(p, (file) => setKeys(file, { model: 5 }))),
      bare: inProject((p) => setKeys(p.path(local), { env: { ...env, CLAUDE_CODE_SIMPLE: '1' } })),
      smuggled: inProject(
        (p) => setKeys(p.path(local), { disableAllHooks: true }),
        (p) => setKeys(p.path(shared), { env }),
      ),
      user: after(user, [() => writeFile(userFile(user), JSON.stringify({ env }))]),
      plugin: after(plugin, [() => setKeys(plugin.path(local), { env, disableAllHooks: true })], {
        pluginDir: checkout,
      }),
    };
    const results = await Promise.all(Object.entries(runs).map(async ([name, run]) => [name, await run]));
    const expected = Object.keys(runs).map((name) => [
      name,
      { isGuarded: true, reloaded: name === 'harmless' ? '[yes]' : '[]' },
    ]);
    expect(results).toEqual(expected);
  });
});
