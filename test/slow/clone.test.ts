import { appendFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { configure, hook, logOf } from '../support/hook.ts';
import { installedOnce, selfTest } from '../support/installed.ts';
import { snapshot } from '../support/project.ts';
import { config, local, receipt, settings, succeed } from '../support/steps.ts';
import { callFrom, cloneOf, commit, committed, everyday, fire, forbidden, git } from '../support/team.ts';

const installed = installedOnce();
const byTeam = { status: 2, reason: expect.stringContaining('custom/team') };
const passed = { status: 0, stdout: '' };

async function startedClone() {
  const clone = cloneOf(committed(installed()));
  expect(await fire(clone, 'SessionStart')).toMatchObject(passed);
  return clone;
}

test('the first start of a clone covers its subfolders, and leaves git nothing to commit', async () => {
  const clone = await startedClone();
  expect(JSON.parse(clone.read(local))).toEqual(JSON.parse(clone.read(settings)));
  expect(await callFrom(clone, clone.path('pkg'), forbidden)).toMatchObject(byTeam);
  expect(git(clone, 'status', '--porcelain')).toBe('');
  expect(statSync(clone.path('.claude/audit.jsonl')).mode & 0o777).toBe(0o600);

  const written = statSync(clone.path(local)).ino;
  await fire(clone, 'SessionStart');
  expect(statSync(clone.path(local)).ino).toBe(written);
  expect(everyday(clone, ['explain', forbidden]).stdout).toContain('deny (custom/team)');
  expect(everyday(clone, ['log', '--denied']).stdout).toContain(forbidden);
  expect(everyday(clone, ['undo']).stdout).toContain('Nothing is saved');
  expect(everyday(clone, ['query'], undefined, 'SELECT 1').stderr).toMatch(/^hookrail: .*(connection|database)/i);
  expect(everyday(clone, ['self-test']).stdout).toMatch(/^Self-test passed/);
  expect(everyday(clone, ['update']).stderr).toContain('need the hookrail package');
});

test('a branch from before the install is guarded by the last policy seen, and the way back stays open', async () => {
  const clone = await startedClone();
  configure(clone, { custom: [{ id: 'team', command: 'touch', decision: 'deny' }] });
  commit(clone, 'Tighten');
  await hook(clone, 'git checkout before');
  git(clone, 'checkout', '--quiet', 'before');
  expect(await hook(clone, 'touch other')).toMatchObject(byTeam);
  expect(await callFrom(clone, clone.path('pkg'), 'touch other')).toMatchObject(byTeam);
  expect(await hook(clone, 'git checkout main')).toMatchObject(passed);
  expect(await fire(clone, 'ConfigChange', { source: 'project_settings' })).toMatchObject(passed);
  expect((await fire(clone, 'SessionStart')).reply.systemMessage).toContain('the copy that the clone keeps');
  expect(everyday(clone, ['log'], '.git/hookrail').stdout).toContain('git checkout main');

  expect(succeed(clone, 'init', '--yes')).toContain('in another commit');
  expect(git(clone, 'status', '--porcelain', '--untracked-files=all')).toBe('');
  git(clone, 'checkout', '--quiet', 'main');
  expect(logOf(clone)).toHaveLength(4);
});

test('uninstall on such a branch removes the copy and the local handlers', async () => {
  const clone = await startedClone();
  git(clone, 'checkout', '--quiet', 'before');
  succeed(clone, 'uninstall', '--yes');
  expect([local, '.git/hookrail'].filter(clone.has)).toEqual([]);
  expect(git(clone, 'status', '--porcelain')).toBe('');
});

describe('a sparse checkout that leaves out .claude', () => {
  async function swept() {
    const clone = await startedClone();
    await hook(clone, 'echo before');
    git(clone, 'sparse-checkout', 'set', 'pkg');
    expect(clone.has('.claude')).toBe(false);
    return clone;
  }

  test('is still guarded in a running session, which puts back the local handlers and the log', async () => {
    const clone = await swept();
    expect(await hook(clone, forbidden)).toMatchObject(byTeam);
    expect(logOf(clone).map(({ cmd }) => cmd)).toEqual(['echo before', forbidden]);
    expect(clone.read(local)).toContain('hook.sh');
    expect(git(clone, 'status', '--porcelain')).toBe('');
  });

  test("fails the self-test until init puts those back, with the team's policy", async () => {
    const clone = await swept();
    expect(selfTest(clone).found).toContain('problem handler-missing');
    succeed(clone, 'init', '--yes');
    expect(clone.has(config)).toBe(false);
    expect(logOf(clone)).toHaveLength(1);
    expect(await hook(clone, forbidden)).toMatchObject(byTeam);
  });

  test('gets no default policy from init in a clone that never started', () => {
    const clone = cloneOf(committed(installed()));
    git(clone, 'sparse-checkout', 'set', 'pkg');
    const refusal = { status: 2, stderr: expect.stringContaining('git sparse-checkout add .claude') };
    expect(clone.run('init', '--yes')).toMatchObject(refusal);
  });
});

test.each(['main', 'before'])('a worktree of %s logs to the main checkout', async (branch) => {
  const clone = await startedClone();
  const worktree = join(clone.home, 'night');
  git(clone, 'worktree', 'add', '--quiet', '--detach', worktree, `origin/${branch}`);
  await fire(clone, 'SessionStart', {}, worktree);
  expect(await callFrom(clone, worktree, forbidden)).toMatchObject(byTeam);
  expect(succeed(clone, 'log', '--cwd', worktree)).toContain(forbidden);
  git(clone, 'worktree', 'remove', worktree);
  expect(logOf(clone)).toMatchObject([{ cmd: forbidden, cwd: worktree }]);
});

test('a start prunes rotated logs after 90 days, and no other file', async () => {
  const project = installed();
  const names = ['.20200101000000000-1', '.20200102000000000-1', '.backup', ''].map(
    (end) => `.claude/audit.jsonl${end}`,
  );
  for (const [index, name] of names.entries()) {
    const time = Date.now() / 1000 - (index === 1 ? 89 : 91) * 86_400;
    project.write(name, '');
    utimesSync(project.path(name), time, time);
  }
  await fire(project, 'SessionStart');
  expect(names.filter(project.has)).toEqual(names.slice(1));
});

test('two branches that each add an analyst leave the receipts alone, and the guard working in mid-merge', async () => {
  const project = committed(installed());
  for (const name of ['stock', 'sales']) {
    git(project, 'checkout', '--quiet', '-b', name, 'main');
    succeed(project, 'add', 'analyst', name, '--yes', '--engine', 'postgres', '--url-env', 'URL');
    commit(project, name);
  }
  git(project, 'merge', 'stock');
  expect(git(project, 'diff', '--name-only', '--diff-filter=U').split('\n')).toEqual([config, 'CLAUDE.md']);
  expect(await hook(project, 'git status')).toMatchObject({ status: 0 });
  expect(await hook(project, forbidden)).toMatchObject(byTeam);

  const analyst = { engine: 'postgres', urlEnv: 'URL' };
  configure(project, { analysts: { sales: analyst, stock: analyst } });
  project.write('CLAUDE.md', project.read('CLAUDE.md').replace(/^[<=>]{7}.*\n/gm, ''));
  expect(succeed(project, 'update', '--yes')).not.toContain('your edits');
  succeed(project, 'uninstall', '--yes');
  const left = Object.keys(snapshot(project.root)).filter((name) => /agents|CLAUDE|hooks/.test(name));
  expect(left).toEqual([]);
});

test('a receipt with conflict markers still works, and update repairs it', () => {
  const project = installed();
  const whole = project.read(receipt);
  const line = /^ {2}"version".*\n/m;
  project.write(receipt, whole.replace(line, '<<<<<<< HEAD\n$&=======\n  "version": "0.1.9",\n>>>>>>> other\n'));
  succeed(project, 'update', '--yes');
  expect(project.read(receipt)).toBe(whole);
});

test('an older command line does not downgrade an install', () => {
  const project = installed();
  project.write(receipt, project.read(receipt).replace(/"version": ".*"/, '"version": "10.0.0"'));
  expect(project.run('update', '--yes')).toMatchObject({ status: 2, stderr: expect.stringContaining('10.0.0') });
  // Release 0.1.0 compares no versions, but stops at any higher format.
  expect(JSON.parse(project.read(receipt)).format).toBeGreaterThan(1);
});

test.each([
  ['a submodule', (project) => project.write('src/.git', 'gitdir: ../.git/modules/src\n')],
  ['a subfolder without git', (project) => rmSync(project.path('.git'), { recursive: true })],
])('the self-test fails in %s, and names the installs that would load', (_, change) => {
  const project = installed();
  change(project);
  const problems = selfTest(project, '--cwd', 'src').findings.filter(({ level }) => level === 'problem');
  expect(problems).toMatchObject([{ id: 'out-of-reach', fix: expect.stringContaining('--scope user') }]);
});

test.each([
  ['.claude/', 'advice not-shared'],
  ['*.mjs', 'problem partly-shared'],
])('a .gitignore with %s is reported', (pattern, finding) => {
  const project = installed();
  appendFileSync(project.path('.gitignore'), `${pattern}\n`);
  expect(selfTest(project).found).toContain(finding);
});

test('a protect path that can match nothing is reported at the start and by the self-test', async () => {
  const project = installed();
  configure(project, { protect: ['!src', 'srcc', 'src'].map((path) => ({ path, access: 'read-only' })) });
  expect((await fire(project, 'SessionStart')).reply.systemMessage).toContain('"!src" can match nothing');
  const found = selfTest(project).found.filter((each) => each.includes('protect'));
  expect(found).toEqual(['problem protect-dead', 'advice protect-idle']);
});
