import { chmodSync, lstatSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { guardDrift } from '../../../cli/install/guard-copy.ts';
import { fingerprint } from '../../../cli/install/text.ts';
import { projectSite, userFrom } from '../../../scripts/site/site.ts';
import { editFile, fromAnotherRelease } from '../../support/installed.ts';
import { type Project, scratchProject, snapshot } from '../../support/project.ts';
import { agent, guard, installed, local, receipt, settings, succeed } from '../../support/steps.ts';
import { git } from '../../support/team.ts';

const theirs = {
  [settings]: '\uFEFF{\r\n\t"env": { "挨拶": "こんにちは" },\r\n\t"permissions": { "deny": ["Read(.env)"] }\r\n}',
  [local]: '{\n    "env": {\n        "TOKEN": "private-value"\n    },\n    "hooks": {}\n}\n',
  'CLAUDE.md': '\uFEFF# 規則\r\n\r\nUse tabs.',
  '.claude/.gitignore': 'notes\n',
};
const drift = (project: Project) => guardDrift(projectSite(project.root, userFrom(project.home, undefined)));

function age(project: Project): void {
  const before = project.read(agent);
  fromAnotherRelease(project);
  project.write(agent, `${before}Old advice.\n`);
  editFile(
    project.path('.claude/hooks/hookrail/agents/db-reader.json'),
    fingerprint(before),
    fingerprint(project.read(agent)),
  );
}

describe('init', () => {
  test.each([
    ['an empty project', {}, 'my project'],
    ['files as people save them', theirs, `it's "$HOME" 日本語`],
  ])('changes nothing the second time, and uninstall gives back %s', (_, files, name) => {
    const project = scratchProject(files, name);
    const before = snapshot(project.root);
    succeed(project, 'init', '--yes', '--preset', 'unattended', '--dry-run');
    expect(snapshot(project.root)).toEqual(before);
    succeed(project, 'init', '--yes');
    const after = snapshot(project.root);
    expect(succeed(project, 'init', '--yes')).toContain('Nothing to change');
    expect(snapshot(project.root)).toEqual(after);
    succeed(project, 'uninstall', '--yes');
    expect(snapshot(project.root)).toEqual(before);
    expect(project.has('.claude/hooks')).toBe(false);
  });

  test('leaves nothing local or absolute for git to commit', () => {
    const project = installed(theirs);
    project.write('.claude/audit.jsonl', '');
    const files = git(project, 'ls-files', '--others', '--exclude-standard').trim().split('\n');
    expect(files).toContain(receipt);
    expect(files.filter((file) => /\.local\.|audit\.jsonl/.test(file))).toEqual([]);
    const leaks = [project.root, project.home, 'private-value'];
    expect(files.filter((file) => leaks.some((leak) => project.read(file).includes(leak)))).toEqual([]);
  });

  test('adds only the local part to a clone, whatever git did to the line ends', () => {
    const origin = installed();
    git(origin, 'add', '.');
    git(origin, 'commit', '-m', 'Install');
    const clone = scratchProject();
    git(clone, 'config', 'core.autocrlf', 'true');
    git(clone, 'pull', origin.root);
    expect(clone.read(agent)).toContain('\r\n');
    expect(drift(clone)).toEqual({ missing: [], altered: [], stale: false });
    const before = snapshot(clone.root);
    succeed(clone, 'init', '--yes');
    expect(snapshot(clone.root)).toMatchObject(before);
    expect(git(clone, 'status', '--porcelain')).toBe('');
    expect(JSON.parse(clone.read(local))).toEqual(JSON.parse(clone.read(settings)));
    succeed(clone, 'uninstall', '--yes');
    expect(snapshot(clone.root)).toEqual({});
  });

  test('installs at the root of the repository from a subfolder', () => {
    const project = scratchProject({ 'src/a.txt': '' });
    succeed(project, 'init', '--yes', '--cwd', 'src');
    expect([project.has(guard), project.has('src/.claude')]).toEqual([true, false]);
  });

  test('--scope user writes only to the config folder', () => {
    const project = scratchProject();
    project.env.CLAUDE_CONFIG_DIR = `${project.home}/my config`;
    succeed(project, 'init', '--yes', '--scope', 'user');
    expect(snapshot(project.root)).toEqual({});
    expect(Object.keys(snapshot(project.home))).toEqual(
      expect.arrayContaining(['settings.json', 'CLAUDE.md', 'agents/db-reader.md'].map((file) => `my config/${file}`)),
    );
    succeed(project, 'uninstall', '--yes', '--scope', 'user');
    expect(Object.keys(snapshot(project.home)).filter((file) => !file.startsWith('my config/hookrail/'))).toEqual([]);
  });

  test('keeps symlinks and file modes', () => {
    const project = scratchProject({ 'AGENTS.md': 'Rules.\n', [local]: '{}' });
    symlinkSync('AGENTS.md', project.path('CLAUDE.md'));
    chmodSync(project.path(local), 0o600);
    succeed(project, 'init', '--yes');
    expect(project.read('AGENTS.md')).toContain('db-reader');
    succeed(project, 'uninstall', '--yes');
    expect(lstatSync(project.path('CLAUDE.md')).isSymbolicLink()).toBe(true);
    expect([project.read('AGENTS.md'), statSync(project.path(local)).mode & 0o777]).toEqual(['Rules.\n', 0o600]);
  });

  test.each([
    [settings, '{\n  "a": 1\n  "b": 2\n}', 'settings.json:3'],
    [local, '{\n  // note\n}', 'settings.local.json: Claude Code ignores this whole file, because line 2'],
    [settings, '{\n  "a": 1,\n}', 'trailing comma'],
    [settings, '{"hooks": {"PreToolUse": {}}}', 'hooks.PreToolUse'],
    [settings, '{"permissions": {"deny": "x"}}', 'permissions.deny'],
    [settings, 'null', 'the top level'],
    ['.claude/hookrail.json', '{"version": 1, "presets": "x"}', 'unknown key "presets"'],
    ['CLAUDE.md', Buffer.from('caf\xe9', 'latin1'), 'CLAUDE.md: not UTF-8'],
    ['CLAUDE.md', '<!-- hookrail:begin -->\n', 'Repair the markers'],
    [receipt, '{"format": 3}', 'newer hookrail'],
  ])('stops before any write at a bad %s (%#)', (file, content, message) => {
    const project = scratchProject();
    project.write(file, content);
    const before = snapshot(project.root);
    expect(project.run('init', '--yes')).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
    expect(snapshot(project.root)).toEqual(before);
  });

  test('without a terminal or --yes, shows the plan and stops', () => {
    const project = scratchProject();
    expect(project.run('init')).toMatchObject({
      status: 2,
      stdout: expect.stringContaining(agent),
      stderr: expect.stringContaining('--yes'),
    });
    expect(snapshot(project.root)).toEqual({});
  });

  test('refuses a project install in the home folder', () => {
    const project = scratchProject();
    expect(project.run('init', '--yes', '--cwd', project.home).stderr).toContain('--scope user');
    expect(snapshot(project.home)).toEqual({});
  });
});

describe('update', () => {
  test('replaces an older install, which init leaves alone', () => {
    const project = installed();
    const current = snapshot(project.root);
    age(project);
    expect(drift(project)).toEqual({ missing: [], altered: [], stale: true });
    expect(project.run('init', '--yes').stdout).toContain('hookrail update');
    expect(succeed(project, 'update', '--dry-run')).toContain('-Old advice.');
    succeed(project, 'update', '--yes');
    expect(snapshot(project.root)).toEqual(current);
  });

  test('restores the guard', () => {
    const project = installed();
    project.write(guard, '');
    rmSync(project.path('.claude/hooks/hookrail/query.cjs'));
    expect(drift(project)).toEqual({
      missing: [project.path(guard.replace('guard', 'query'))],
      altered: [project.path(guard)],
      stale: false,
    });
    succeed(project, 'update', '--yes');
    expect(drift(project)).toEqual({ missing: [], altered: [], stale: false });
  });

  test('keeps an edited agent and an edited block, and shows the difference', () => {
    const project = installed();
    project.write(agent, `${project.read(agent)}Money is in cents.\n`);
    project.write('CLAUDE.md', project.read('CLAUDE.md').replace('## Guards', '## Our guards'));
    const before = snapshot(project.root);
    const output = succeed(project, 'update', '--yes');
    expect(output).toContain('-Money is in cents.');
    expect(output).toContain('-## Our guards');
    expect(snapshot(project.root)).toEqual(before);
  });

  test('needs an install', () => {
    expect(scratchProject().run('update', '--yes')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('not installed'),
    });
  });
});

describe('uninstall', () => {
  test('keeps what the user added since, and the log, which stays out of git', () => {
    const project = installed();
    const edited = JSON.parse(project.read(settings));
    const group = { hooks: [{ type: 'command', command: 'true' }] };
    edited.hooks.PreToolUse.push(group);
    project.write(settings, JSON.stringify(edited, null, 2));
    project.write('CLAUDE.md', `Before.\n${project.read('CLAUDE.md')}After.\n`);
    project.write('.claude/hookrail.json', '{ "version": 1, "onAsk": "deny" }');
    project.write('.claude/audit.jsonl', '{}\n');
    succeed(project, 'uninstall', '--yes');
    expect(JSON.parse(project.read(settings))).toEqual({ hooks: { PreToolUse: [group] } });
    expect(project.read('CLAUDE.md')).toBe('Before.\nAfter.\n');
    expect(project.read('.claude/hookrail.json')).toContain('onAsk');
    expect(project.read('.claude/audit.jsonl')).toBe('{}\n');
    expect(git(project, 'check-ignore', '.claude/audit.jsonl')).toContain('audit');
  });

  test('deletes nothing outside its folders for a forged receipt', () => {
    const project = installed({ 'notes.txt': 'mine' });
    project.write(receipt, project.read(receipt).replace('"guard.cjs"', '"../../../notes.txt"'));
    expect(project.run('uninstall', '--yes').stderr).toContain('damaged');
    expect(project.has('notes.txt')).toBe(true);
  });
});
