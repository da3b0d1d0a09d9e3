import { readdirSync, readFileSync, realpathSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { limits } from '../../../hooks/model/limits.ts';
import { clearance } from '../../../scripts/lane/clearance.ts';
import { siteFinder } from '../../../scripts/lane/site-finder.ts';
import { shareWithLane } from '../../../scripts/mask/lane.ts';
import { userFrom } from '../../../scripts/site/site.ts';
import { verdictOn } from '../../support/engine.ts';
import { checkout, scratchProject } from '../../support/project.ts';

shareWithLane({ known: [], open: '' });

/** The real disk, as a mod sees it. `asked` gets every question. */
function modFiles(asked) {
  const noted = (answer) => async (path) => asked.push(path) && answer(path);
  return {
    stat: noted((path) => {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats) throw new Error(`stat ${path} failed: ENOENT`);
      return { kind: stats.isFile() ? 'file' : 'dir', size: stats.size, realPath: realpathSync(path) };
    }),
    read: noted((path) => readFileSync(path, 'utf8')),
    list: noted((path) => readdirSync(path).map((name) => ({ name }))),
  };
}

/** Starts a session's lane in a folder. The function that it returns tells whether a call is cleared. */
async function lane(project, cwd = project.root, asked = [], guardDir = join(checkout, 'dist/guard')) {
  const files = modFiles(asked);
  const siteIn = await siteFinder(cwd, userFrom(project.home, undefined), guardDir, files);
  const state = { siteIn, projectDir: cwd, temp: undefined, files };
  return (call) => {
    const { tool, input } = typeof call === 'string' ? { tool: 'Bash', input: { command: call } } : call;
    return clearance({ tool, input, cwd, id: 'toolu_1' }, state).then(Boolean, () => false);
  };
}

const denyTouch = JSON.stringify({ version: 1, custom: [{ id: 'touch', command: 'touch', decision: 'deny' }] });

test('a config that appears below the first root, or that a removed repository uncovers, applies at once', async () => {
  const project = scratchProject({ 'sub/a.txt': '' });
  const clears = await lane(project, project.path('sub'));
  expect(await clears('touch a')).toBe(true);
  project.write('sub/.claude/hookrail.json', denyTouch);
  expect([await clears('touch a'), await clears('ls')]).toEqual([false, true]);

  const nested = scratchProject({ '.claude/hookrail.json': denyTouch, 'sub/.git/HEAD': '' });
  const clearsNested = await lane(nested, nested.path('sub'));
  expect(await clearsNested('touch a')).toBe(true);
  rmSync(nested.path('sub/.git'), { recursive: true });
  expect(await clearsNested('touch a')).toBe(false);
});

test('an everyday call asks only for the two configs and the mark of the root', async () => {
  const project = scratchProject();
  const asked = [];
  const clears = await lane(project, project.root, asked);
  asked.length = 0;
  expect(await clears('echo done')).toBe(true);
  expect(asked).toHaveLength(3);
});

test("a project's lane leaves the first call under a changed policy to Node, which keeps that for the clone", async () => {
  const project = scratchProject({ '.claude/hookrail.json': '{"version":1}' });
  const clears = await lane(project, project.root, [], project.path('.claude/hooks/hookrail'));
  expect(await clears('ls')).toBe(true);
  project.write('.claude/hookrail.json', denyTouch);
  expect([await clears('ls'), await clears('ls')]).toEqual([false, true]);
});

const chain = Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`${n}.sh`, n < 19 ? `. ./${n + 1}.sh` : 'ls']));

test.each([
  ['a long range', 'touch f{1..5000}'],
  ['many short ranges', 'echo {1..200}; '.repeat(50)],
  ['nested loops', 'for a in {1..20}; do for b in {1..20}; do for c in {1..20}; do ls; done; done; done'],
  ['a long chain of files', '. ./0.sh', chain],
  ['a big script', 'sh big.sh', { 'big.sh': 'echo a\n'.repeat(10_000) }],
  ['a glob that backtracks', 'ls *a*a*a*b'],
  ['a long command', `echo ${'a '.repeat(5000)}`],
  ['a long input of another tool', { tool: 'Grep', input: { pattern: 'a', glob: '*.a,'.repeat(5000) } }],
  ['many braces in another tool', { tool: 'Grep', input: { pattern: 'a', glob: '{a,b}'.repeat(10) } }],
])('leaves %s to the Node guard, which passes it', async (_, call, files) => {
  const project = scratchProject(files);
  const usual = { ...limits };
  const clears = await lane(project);
  expect([await clears(call), await clears('ls')]).toEqual([false, true]);
  expect(limits).toEqual(usual);
  expect(verdictOn(call, { root: project.root }).decision).toBe('pass');
});

test('a file too big for the budget is never taken for one that cannot be known', async () => {
  const project = scratchProject({ 'job.txt': `git push -f # ${'x'.repeat(200_000)}` });
  const command = 'job=$(cat job.txt); eval "$job"';
  expect(verdictOn(command, { root: project.root }).rule).toBe('git/force-push');
  expect(await (await lane(project))(command)).toBe(false);
});

test('a call that needs a save or an answer from git is left to Node, and one that destroys nothing is not', async () => {
  const project = scratchProject({ 'notes.md': 'n', 'node_modules/x/index.js': '' });
  const clears = await lane(project);
  const write = (file) => ({ tool: 'Write', input: { file_path: project.path(file), content: '' } });
  const edit = { tool: 'Edit', input: { file_path: project.path('notes.md'), old_string: 'n', new_string: 'm' } };
  for (const call of ['rm notes.md', ': > notes.md', write('notes.md'), 'git reset --hard', 'git checkout -B x'])
    expect(await clears(call), JSON.stringify(call)).toBe(false);
  const harmless = [
    'ls > new.md 2> /dev/null',
    'ls >> notes.md',
    'rm -rf node_modules /tmp/absent',
    'mv notes.md new.md',
  ];
  for (const call of [...harmless, write('new.md'), edit]) expect(await clears(call), JSON.stringify(call)).toBe(true);
});
