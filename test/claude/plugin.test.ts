import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchEnvironment } from '../../cli/self-test/session/claude.ts';
import { bash, subagent } from '../../cli/self-test/session/script.ts';
import { announcement } from '../../scripts/claude/handlers.ts';
import { claudeBinary } from '../../tools/on-demand.ts';
import { claude } from '../support/claude.ts';
import { scratchProject, snapshot } from '../support/project.ts';
import { succeed } from '../support/steps.ts';

test('plugin install gives Claude Code a valid plugin that guards, and plugin uninstall takes it away', async () => {
  const project = scratchProject();
  const bin = join(project.home, 'bin');
  mkdirSync(bin);
  symlinkSync(await claudeBinary(), join(bin, 'claude'));
  Object.assign(project.env, scratchEnvironment(project.home, bin), { PATH: bin + delimiter + project.env.PATH });
  const plugin = (...args: string[]): string =>
    execFileSync(join(bin, 'claude'), ['plugin', ...args], { cwd: project.root, env: project.env, encoding: 'utf8' });
  const copy = join(project.home, '.claude/hookrail/plugin');

  succeed(project, 'plugin', 'install');
  succeed(project, 'plugin', 'install');
  expect(plugin('validate', join(copy, '.claude-plugin/plugin.json'))).toContain('passed');
  const steps = [subagent('hookrail:db-reader', [bash('touch marker')])];
  const session = await claude({ cwd: project.root, home: project.home, steps });
  expect(session.calls[0]?.subagent?.calls[0]?.text).toContain('Denied by');
  expect(session.calls[0]?.subagent?.context.split(announcement).length).toBeGreaterThan(2);
  expect(session.context).toContain('hookrail:self-test');
  expect(snapshot(project.root)).toEqual({});

  succeed(project, 'plugin', 'uninstall');
  expect(plugin('list', '--json')).not.toContain('hookrail@');
  expect(existsSync(copy)).toBe(false);
  expect(existsSync(join(project.home, '.claude/hookrail/audit.jsonl'))).toBe(true);
  expect(succeed(project, 'plugin', 'uninstall')).toContain('not installed');
});
