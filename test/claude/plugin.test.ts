import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { renderAgent } from '../../cli/install/agent.ts';
import { hasShell } from '../../cli/install/plugin.ts';
import { scratchEnvironment } from '../../cli/self-test/session/claude.ts';
import { bash, subagent } from '../../cli/self-test/session/script.ts';
import { version } from '../../package.json';
import { announcement } from '../../scripts/claude/handlers.ts';
import { claudeBinary } from '../../tools/on-demand.ts';
import { succeed } from '../offline/install/steps.ts';
import { claude } from '../support/claude.ts';
import { checkout, scratchProject, snapshot } from '../support/project.ts';

const read = (path: string): string => readFileSync(join(checkout, path), 'utf8');

test('the committed agent is current (npx tsx tools/plugin-agent.ts writes it)', () => {
  // The formatter may add blank lines.
  const lines = (text: string): string[] => text.split(/\n+/);
  expect(lines(read('agents/db-reader.md'))).toEqual(lines(renderAgent('db-reader', {}, 'plugin')));
  expect(read('agents/db-reader.md')).not.toMatch(/^hooks:/m);
});

test("the manifest has the package's version, and the repository is no marketplace", () => {
  expect(JSON.parse(read('.claude-plugin/plugin.json')).version).toBe(version);
  expect(existsSync(join(checkout, '.claude-plugin/marketplace.json'))).toBe(false);
});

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

test('plugin install refuses a package without its guard', async () => {
  const project = scratchProject();
  cpSync(join(checkout, 'dist'), project.path('dist'), {
    recursive: true,
    filter: (path) => path !== join(checkout, 'dist/guard'),
  });
  const options = { env: project.env, extendEnv: false, reject: false };
  const { exitCode, stderr } = await execa(
    process.execPath,
    [project.path('dist/cli.mjs'), 'plugin', 'install'],
    options,
  );
  expect({ exitCode, stderr }).toEqual({ exitCode: 2, stderr: expect.stringContaining('not built') });
  expect(snapshot(project.home)).toEqual({});
});

test('plugin install needs claude, and writes nothing without it', () => {
  const project = scratchProject();
  project.env.PATH = project.home;
  expect(project.run('plugin', 'install')).toMatchObject({ status: 2, stderr: expect.stringContaining('not on PATH') });
  expect(snapshot(project.home)).toEqual({});
});

test('Windows has a shell only with Git Bash', () => {
  const project = scratchProject({ 'bash.exe': '' });
  expect(hasShell('win32', { PATH: project.home })).toBe(false);
  expect(hasShell('win32', { PATH: project.home, CLAUDE_CODE_GIT_BASH_PATH: project.path('bash.exe') })).toBe(true);
});
