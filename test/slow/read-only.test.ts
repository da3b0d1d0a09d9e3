import { spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, existsSync, lstatSync, readdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { quoteWord } from '../../hooks/model/quote.ts';
import { makeRoot, verdictOn } from '../support/engine.ts';

// Commands are put together from the verbs and flags that the installed programs list themselves. Each one that the
// profile passes really runs, in a scratch repository that must be the same afterwards.

const scale = Number(process.env.HOOKRAIL_RUNS ?? 1);
const seed = Number(process.env.HOOKRAIL_SEED ?? 1);

function run(root, command) {
  const env = { PATH: process.env.PATH, HOME: dirname(root), GIT_CONFIG_NOSYSTEM: '1', GIT_ALLOW_PROTOCOL: 'file' };
  // `timeout` ends the whole process group, as for `tail -f`.
  const args = ['-s', 'KILL', '2', 'bash', '-c', command];
  return spawnSync('timeout', args, {
    cwd: root,
    env: { ...env, GIT_EDITOR: 'touch edited' },
    input: '',
    encoding: 'utf8',
  });
}

const setUp = `set -e; rm -r .git; git init -qb main; git config user.name T; git config user.email t@example.invalid
  git add .; git commit -qm one; git tag v1; git switch -qc topic; echo topic >> a.txt; git commit -qam topic; git switch -q main
  echo two >> b.txt; git commit -qam two; git notes add -m note; git clone -q --bare . ../origin.git
  git remote add origin ../origin.git; git fetch -q; git -C ../origin.git branch -qm topic moved
  git worktree add -q ../linked -b side; echo stashed >> a.txt; git stash -q
  echo staged >> b.txt; git add b.txt; echo dirty >> a.txt; git diff > fix.patch; git checkout -q a.txt; echo dirty >> src/c.json`;

function makeRepository() {
  const root = makeRoot({
    'a.txt': 'b\na\n',
    'b.txt': 'a\n',
    'src/c.json': '{}\n',
    '.gitattributes': '* diff=x filter=x\n',
  });
  expect(
    spawnSync('bash', ['-c', setUp], { cwd: root, env: { PATH: process.env.PATH, HOME: dirname(root) } }).status,
  ).toBe(0);
  return root;
}

/** Every byte of the tree, git's folder, the worktree, the remote and the home. Git may refresh an index's file times. */
function stateOf(root) {
  const home = dirname(root);
  const entries = readdirSync(home, { recursive: true }).map((name) => {
    const stats = lstatSync(join(home, name));
    const isCompared = stats.isFile() && !name.endsWith('/index');
    return `${name} ${stats.mode} ${isCompared ? readFileSync(join(home, name), 'latin1') : ''}`;
  });
  return [...entries.sort(), run(root, 'git ls-files --stage -v').stdout].join('\n');
}

const root = makeRepository();
const passes = (command, where = root) =>
  verdictOn(command, { root: where, agent: 'hookrail:code-reviewer' }).decision === 'pass';
const wordsOf = (text) => text.split(/\s+/).filter(Boolean);
const letters = [...'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ'].map((letter) => `-${letter}`);
const operands = wordsOf(
  'a.txt b.txt new.txt src src/c.json fix.patch . HEAD HEAD~1 main topic v1 fresh origin a.b 1 -- - p',
);

function wordsFrom(flags) {
  const operand = fc.constantFrom(...operands);
  const long = fc.constantFrom(...flags, '--version');
  const word = fc.oneof(
    { arbitrary: operand, weight: 5 },
    { arbitrary: long, weight: 3 },
    { arbitrary: fc.constantFrom(...letters), weight: 2 },
    fc.tuple(long, operand).map((pair) => pair.join('=')),
    fc.tuple(long, fc.nat(3)).map(([flag, cut]) => flag.slice(0, flag.length - cut)),
    fc.tuple(fc.constantFrom(...letters), fc.constantFrom(...letters)).map(([a, b]) => a + b[1]),
  );
  return fc.array(word, { maxLength: 4 });
}

/** Each flag alone and before a file, then random mixtures. */
function commandsOf(start, flags, count) {
  const single = [...flags, ...letters].flatMap((flag) => [[flag], [flag, 'new.txt'], [flag, 'a.txt', 'b.txt']]);
  const mixed = fc.sample(wordsFrom(flags), { numRuns: count * scale, seed: seed + start.length });
  const sampled = single.filter((_, index) => scale > 1 || (index + seed) % 7 === 0);
  return [...sampled, ...mixed].map((words) => `${start} ${words.map(quoteWord).join(' ')}`);
}

/** Runs what passes, in batches, and returns how many did. */
function expectNoChange(commands) {
  const passed = [...new Set(commands)].filter((command) => passes(command));
  const before = stateOf(root);
  for (let at = 0; at < passed.length; at += 10) {
    const batch = passed.slice(at, at + 10);
    for (const command of batch) run(root, command);
    expect(stateOf(root) === before, batch.join('\n')).toBe(true);
  }
  return passed.length;
}

const timeout = 300_000 * scale;

test('git commands that pass change nothing', { timeout }, () => {
  const optionsOf = (verb) => wordsOf(run(root, `git ${verb} --git-completion-helper-all`).stdout.split(' -- ')[0]);
  // Only the verbs that pass in some form are asked for their options: another might take the question for an order.
  const forms = ['', ' list', ' -n', ' --check', ' --stdout', ' status', ' log', ' HEAD'];
  const all = wordsOf(run(root, 'git --list-cmds=main').stdout);
  const verbs = all.filter((verb) => forms.some((form) => passes(`git ${verb}${form}`)));
  const diffFlags = optionsOf('range-diff');
  const commands = verbs.flatMap((verb) => {
    const options = optionsOf(verb).filter((word) => /^[\w=-]+$/.test(word));
    const showsDiffs = /^(?:diff|log|show$|stash|reflog|whatchanged|shortlog|rev-list|blame)/.test(verb);
    const flags = [...options.filter((word) => word[0] === '-'), ...(showsDiffs ? diffFlags : [])];
    const starts = ['', ...options.filter((word) => word[0] !== '-')].map((word) => `git ${verb} ${word}`);
    return starts.flatMap((start) =>
      commandsOf(
        start,
        flags.map((flag) => flag.replace(/=$/, '')),
        25,
      ),
    );
  });
  expect(verbs.length).toBeGreaterThan(40);
  expect(expectNoChange(commands)).toBeGreaterThan(1500);
});

test('file commands that pass change nothing', { timeout }, () => {
  const names = `cat head tail sort uniq xxd tree diff cmp strings base64 iconv file cut paste column nl od comm join tac wc du ls
    stat grep rg find sed awk jq tee cp mv touch md5sum zcat gzip tar split`;
  const installed = wordsOf(names).filter((name) => run(root, `command -v ${name}`).status === 0);
  const fed = ['git ls-files | xargs', "find . -name '*.txt' | xargs"];
  const commands = installed.flatMap((name) => {
    const flags = [...new Set(run(root, `${name} --help 2>&1`).stdout.match(/(?<=\s)--?[a-z][\w-]+/g))];
    const byList = [...fed.map((source) => `${source} ${name}`), `${name} $(git ls-files)`, `${name} *.txt`];
    return [...commandsOf(name, flags, 40), ...byList, `find . -name '*.txt' -exec ${name} {} +`];
  });
  expect(expectNoChange(commands)).toBeGreaterThan(1000);
});

test.each([
  'git stash -- a.txt b.txt',
  'git branch -v fresh',
  'git tag --sort=refname fresh',
  'git config a.b 1',
  'git log --output new.txt',
  'git reflog expire --expire=now --all',
  'git remote prune origin',
  'git update-index --assume-unchanged a.txt',
  'git hash-object -w fix.patch',
  'git apply --stat --apply fix.patch',
  "git ls-files '*.txt' | xargs uniq",
  'sort ${UNSET}-o new.txt a.txt',
])('%s is refused, and the comparison would have seen it', (command) => {
  const own = makeRepository();
  const before = stateOf(own);
  expect(passes(command, own)).toBe(false);
  run(own, command);
  expect(stateOf(own) === before).toBe(false);
});

const reads =
  `status|status -v|diff|diff --stat|diff --cached|diff --no-ext-diff|diff --no-ext-diff --no-textconv|diff --no-ext-diff --no-textconv --textconv|diff HEAD~1 HEAD|log|log -p
  |log --stat|log -Sa|log -L1,1:a.txt|log --format=%G?|show|show -s|show HEAD:a.txt|blame src/c.json|annotate a.txt|grep a|grep --textconv a
  |cat-file --textconv HEAD:a.txt|ls-files -m|describe --dirty --always|stash show -p|stash list -p|range-diff --no-textconv main...topic|show --no-textconv|blame --no-textconv a.txt|branch -vv
  |diff-files -p|diff-index -p HEAD|diff-tree -p HEAD|hash-object a.txt|apply --check fix.patch|whatchanged -p|reflog -p|rev-list HEAD
  |shortlog HEAD|check-attr -a a.txt|clean -n|submodule status|worktree list|cherry main topic|ls-remote origin|remote show origin|fsck
  |format-patch -1 --stdout|notes show|tag -n|-c core.fsmonitor=false status`
    .split('|')
    .map((words) => `git ${words.trim()}`);

const marks = '"touch ~/marker; cat"';

test.each([
  `[diff]\nexternal = ${marks}`,
  `[diff "x"]\ncommand = ${marks}`,
  `[Diff.x] TextConv = ${marks} # shown`,
  `[core]\r\n\tfsmonitor = ${marks}\r\n`,
  `[filter "x"]\nclean = ${marks}`,
  `[remote "origin"]\nuploadpack = "touch ~/marker; git-upload-pack"`,
  '[core]\nhooksPath = ../hooks',
  '[include]\npath = ../../included',
])('no read that passes starts the program of %j', { timeout }, (setting) => {
  const own = makeRepository();
  const marker = join(dirname(own), 'marker');
  run(own, `printf '[diff]\\nexternal = ${marks}' > ~/included; mkdir ~/hooks; cd ~/hooks`);
  run(own, `printf '#!/bin/sh\\ntouch ~/marker' > ~/hooks/post-index-change; chmod +x ~/hooks/*`);
  appendFileSync(join(own, '.git/config'), `${setting}\n`);
  cpSync(join(own, '.git/index'), join(own, '.git/stale'));
  const started = reads.filter((command) => {
    // Git looks at a file's content only if its time has changed.
    cpSync(join(own, '.git/stale'), join(own, '.git/index'));
    utimesSync(join(own, 'a.txt'), 1, 1);
    rmSync(marker, { force: true });
    run(own, command);
    return existsSync(marker);
  });
  expect(started.length).toBeGreaterThan(0);
  expect(started.filter((command) => passes(command, own))).toEqual([]);
  expect(reads.filter((command) => passes(command, own)).length).toBeGreaterThan(0);
});
