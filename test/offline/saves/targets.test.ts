import { describe, expect, test } from 'vitest';
import { savingProject } from '../../support/saves.ts';

const layout = {
  committed: {
    '.gitignore': 'dist/\nuploads/\n*.db*\nnode_modules/\n',
    'src/clean.js': 'a',
    'src/edited.js': 'a',
    'package.json': '{"scripts":{"wipe":"rm -rf uploads"}}',
  },
  files: {
    'src/edited.js': 'b',
    'src/new.js': 'n',
    'notes.md': 'n',
    'logs/a.log': 'a',
    'logs/old/b.log': 'b',
    'logs/keep.txt': 'k',
    'uploads/scan.pdf': 's',
    'dist/out.js': 'o',
    'build/by-hand.sh': 'h',
    'node_modules/x/index.js': 'x',
    'app.db': 'SQLite format 3\0',
    'app.db-wal': 'w',
    '../home/diary.txt': 'd',
  },
  setUp: 'ln -s notes.md link; ln -s nowhere dangling; ln -s uploads shortcut; mkfifo logs/pipe',
};

describe('a call that destroys unsaved files passes, and they are saved', () => {
  test.each([
    ['rm notes.md src/clean.js', ['notes.md']],
    ['rm -rf src', ['src/edited.js', 'src/new.js']],
    ['rm -rf uploads/*', ['uploads/scan.pdf']],
    ['rm -rf build dist', ['build/by-hand.sh']],
    ['rm -rf logs', ['logs/a.log', 'logs/keep.txt', 'logs/old/b.log']],
    ['rm link dangling shortcut', ['dangling', 'link', 'shortcut']],
    ['rm shortcut/scan.pdf', ['uploads/scan.pdf']],
    ['rm ~/diary.txt', ['~/diary.txt']],
    ['rm .git/description', ['.git/description']],
    ['git rm -f src/edited.js', ['src/edited.js']],
    ['npx rimraf "logs/**/*.log"', ['logs/a.log', 'logs/old/b.log']],
    ['rimraf "*.md"', ['notes.md']],
    ['npm run wipe', ['uploads/scan.pdf']],
    ['echo x > link', ['link', 'notes.md']],
    ['cp src/clean.js src/edited.js', ['src/edited.js']],
    ['mv notes.md ~/diary.txt', ['~/diary.txt']],
    ['sed -i s/a/b/ src/*.js', ['src/edited.js', 'src/new.js']],
    ['find . -name "*.log" -delete', ['logs/a.log', 'logs/old/b.log']],
    ['rm "logs/old/$(cat which)"', ['logs/old/b.log']],
    ['mkdir trash && mv notes.md trash/ && rm -r trash', ['notes.md']],
    ['mv notes.md /tmp/notes-to-lose.md', ['notes.md']],
    ['cd missing; rm notes.md', ['notes.md']],
    ['sqlite3 app.db "DELETE FROM t WHERE id = 1"', ['app.db', 'app.db-wal']],
    ['rm app.db-wal', ['app.db', 'app.db-wal']],
    [{ tool: 'Write', input: { file_path: 'notes.md', content: '' } }, ['notes.md']],
  ])('%j', (call, files) => {
    const project = savingProject(layout);
    expect(project.guard(call)).toMatchObject({ decision: 'pass', saved: expect.any(String) });
    expect(project.saved()).toEqual(expect.arrayContaining(files));
    expect(project.saved()).toHaveLength(files.length);
  });
});

test('a call that destroys nothing calls for no save, so the fast lane can clear it', () => {
  const project = savingProject(layout);
  const calls = [
    'cat notes.md > /dev/null; ls > fresh.txt; echo x >> notes.md; touch notes.md; cp -n link notes.md',
    'rm -rf node_modules /tmp/scratch-1 __pycache__; rm -f absent .git/index.lock; rmdir logs',
    'work=$(mktemp -d); echo x > "$work/a"; rm -rf "$work"; find . -name "*.pyc" -delete',
    'rm -rf absent; mv notes.md absent',
    'sqlite3 app.db "SELECT 1"; git rm src/clean.js; ssh box rm notes.md',
    { tool: 'Edit', input: { file_path: 'notes.md', old_string: 'n', new_string: 'm' } },
    { tool: 'Write', input: { file_path: 'fresh.md', content: '' } },
  ];
  for (const call of calls) expect(project.guard(call).save, JSON.stringify(call)).toBeUndefined();
});

test('what git has or a tool rebuilds is not saved, and neither is anything for a denied call', () => {
  const project = savingProject(layout);
  for (const call of ['rm src/clean.js', 'rm -rf dist', ': > dist/out.js', 'rm notes.md; git push -f'])
    project.guard(call);
  expect(project.saves()).toEqual([]);
});

test('a target that cannot be determined is answered with a checkpoint', () => {
  const project = savingProject(layout);
  expect(project.guard('rm "$(cat which)"').decision).toBe('pass');
  expect(project.saved()).toEqual(expect.arrayContaining(['notes.md', 'uploads/scan.pdf', 'src/edited.js']));
});

test.each([
  'grep -rl a ~/letters | xargs sed -i s/a/b/',
  'cd ~/letters && sed -i s/a/b/ $(git ls-files)',
  'cd ~/letters; which-one | while read name; do : > "$name"; done',
])('a target that cannot be determined is also looked for where the call works: %s', (command) => {
  const project = savingProject({ files: { '../home/letters/a': 'a', '../home/other/b': 'b' } });
  project.guard(command);
  expect(project.saved()).toEqual(['~/letters/a']);
});

test('a glob takes hidden files only with dotglob, and an ignored file is no build folder', () => {
  const project = savingProject({
    committed: { '.gitignore': 'build\n' },
    files: { 'x/.a': '', 'x/b': '', build: '' },
  });
  project.guard('rm -r x/* build');
  expect(project.saved()).toEqual(['build', 'x/b']);
  project.guard('shopt -s dotglob; rm -r x/*');
  expect(project.saved()).toEqual(['x/.a', 'x/b']);
});

test('a folder that is tagged as a cache is not saved, also without git', () => {
  const project = savingProject({
    files: { 'target/CACHEDIR.TAG': '', 'target/app': '', a: '' },
    setUp: 'rm -rf .git',
  });
  project.guard('rm -r target a');
  expect(project.saved()).toEqual(['a']);
});

test("a project in another repository's ignored build folder is still saved", () => {
  const project = savingProject({ files: { '.gitignore': '*\n', 'build/app/notes.md': '' } });
  project.setting.place.root = project.path('build/app');
  project.prompt();
  expect(project.saved()).toEqual(['build/app/notes.md']);
});

describe('git does not vouch for', () => {
  const committed = { 'a.txt': 'a', 'b.txt': 'b', 'c.nb': 'c' };
  test.each([
    ['assume-unchanged files', 'git update-index --assume-unchanged a.txt; echo x > a.txt', ['a.txt']],
    ['skip-worktree files', 'git update-index --skip-worktree a.txt; echo x > a.txt', ['a.txt']],
    ['what is only staged', 'echo x > a.txt; git add a.txt', ['a.txt']],
    [
      'what a filter may have cut',
      'echo "*.nb filter=cut" > .git/info/attributes; git config filter.cut.clean cat',
      ['c.nb'],
    ],
    ['anything, if its index is broken', 'echo junk > .git/index', ['a.txt', 'b.txt', 'c.nb']],
    ['anything, without a repository', 'rm -rf .git', ['a.txt', 'b.txt', 'c.nb']],
    ['anything, without a commit', 'git update-ref -d refs/heads/main', ['a.txt', 'b.txt', 'c.nb']],
    ['changes in a nested repository', 'git clone -q . lib; echo x > lib/a.txt', ['lib/a.txt']],
    [
      'changes in a submodule',
      'git clone -q . lib; git add lib; git commit -qm lib; echo x > lib/a.txt',
      ['lib/a.txt'],
    ],
    [
      'changes in a worktree',
      'git worktree add -q .claude/worktrees/w; echo x > .claude/worktrees/w/n',
      ['.claude/worktrees/w/n'],
    ],
  ])('%s', (_, setUp, files) => {
    const project = savingProject({ committed, setUp });
    expect(project.prompt()).toBeUndefined();
    expect(project.saved()).toEqual(files);
  });
});

test('a repository that is deleted with its history comes back whole', async () => {
  const project = savingProject({
    committed: { 'a.txt': 'a' },
    setUp: 'git clone -q . lib; cd lib; git commit -qm only-here --allow-empty; git pack-refs --all',
  });
  expect(project.guard('rm -rf lib').decision).toBe('pass');
  project.sh('rm -rf lib');
  await project.undo();
  expect(project.sh('cd lib; git fsck; git status --short; git log -1 --format=%s')).toBe('only-here\n');
});

test('the user hears of a deletion only if the files are older than the run', () => {
  const project = savingProject({ files: { 'old.md': 'o' }, setUp: 'touch -t 202001010000 old.md' });
  project.prompt('run');
  project.sh('sleep 0.05; echo n > new.md');
  expect(project.guard('rm new.md; : > old.md', { session: 'run' }).notice).toBeUndefined();
  const { notice, saved } = project.guard('rm new.md old.md', { session: 'run' });
  const undo = `node '${project.setting.place.guardDir}/cli.cjs' undo ${saved}`;
  expect(notice).toBe(`hookrail saved 1 older file before this deletion: old.md. To restore: ${undo}`);
});
