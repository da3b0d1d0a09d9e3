import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { bash } from '../cli/self-test/session/script.ts';
import { storeOf } from '../scripts/saves/clock.ts';
import { allSaves } from '../scripts/saves/store.ts';
import { cli, payloadOf, write } from './contenders.ts';
import { interleave, type Job, median, printTable, timeJob } from './measure.ts';

interface Tree {
  root: string;
  home: string;
  job(...words: string[]): Job;
  hook(event: string, payload: string): Job;
}

/** A project with this many files of 2 kB in `data/`, a hundred to a folder. */
function treeOf(base: string, files: number): Tree {
  const [root, home] = [join(base, 'app'), join(base, 'home')];
  const env = { PATH: process.env.PATH ?? '', HOME: home, CLAUDE_PROJECT_DIR: root };
  const job = (...words: string[]): Job => ({ words, cwd: root, env });
  for (let index = 0; index < files; index++)
    write(join(root, `data/${Math.floor(index / 100)}/${index}.txt`), randomBytes(1000).toString('hex'));
  write(join(root, 'node_modules/x/index.js'), '');
  write(join(root, '.gitignore'), 'node_modules/\n');
  write(join(home, '.gitconfig'), '[user]\nname=bench\nemail=bench@example.invalid\n[gc]\nauto=0\n');
  timeJob(job('git', 'init', '-q'));
  execFileSync('node', [cli, 'init', '--yes'], { cwd: root, env });
  const { hooks } = JSON.parse(readFileSync(join(root, '.claude/settings.json'), 'utf8'));
  const hook = (event: string, input: string): Job => {
    return { ...job('sh', '-c', hooks[event][0].hooks[0].command), input };
  };
  return { root, home, job, hook };
}

const shown = (name: string, time: number, base: number): string[] => [
  name,
  `${time.toFixed(0)} ms`,
  `${base.toFixed(0)} ms`,
  (time / base).toFixed(2),
];

function medians<Name extends string>(jobs: Record<Name, Job>, rounds: number): Record<Name, number> {
  const samples = interleave(new Map(Object.entries<Job>(jobs)), rounds);
  return Object.fromEntries([...samples].map(([name, times]) => [name, median(times)])) as Record<Name, number>;
}

/** Each round starts with an empty store. The `rm` is only shown to the hook. */
function saveRows({ root, home, job, hook }: Tree, rounds: number): string[][] {
  const samples = Array.from({ length: rounds }, () => {
    for (const folder of ['.claude/hookrail/saves', 'copy'])
      rmSync(join(home, folder), { recursive: true, force: true });
    const call = (command: string): number => timeJob(hook('PreToolUse', payloadOf(bash(command), root)));
    const settled = (work: () => number): number => timeJob(job('sync')) && work();
    const times = {
      copy: settled(() => timeJob(job('cp', '-a', 'data', join(home, 'copy')))),
      save: settled(() => call('rm -rf data')),
      plain: call('rm -rf node_modules'),
    };
    const [save] = allSaves(storeOf({ userDir: join(home, '.claude') }));
    if (save?.gaps.length !== 0) throw new Error(`The save is not whole: ${JSON.stringify(save?.gaps[0])}`);
    return times;
  });
  const of = (name: 'copy' | 'save' | 'plain'): number => median(samples.map((each) => each[name]));
  return [
    shown('A save, as the time added to its call; against `cp -a`', of('save') - of('plain'), of('copy')),
    shown('The same, as the whole call', of('save'), of('copy')),
  ];
}

function checkpointRow({ root, job, hook }: Tree, state: string, rounds: number): string[] {
  const prompt = hook(
    'UserPromptSubmit',
    JSON.stringify({ session_id: 'bench', cwd: root, hook_event_name: 'UserPromptSubmit' }),
  );
  // A file is read again until it is two seconds old.
  for (const each of [job('sleep', '2'), prompt, prompt]) timeJob(each);
  const times = medians({ prompt, status: job('git', 'status', '--porcelain'), node: job('node', '-e', '') }, rounds);
  const name = `A checkpoint with nothing new, ${state}; against two \`git status\` and two Node starts`;
  return shown(name, times.prompt, 2 * (times.status + times.node));
}

/** The base is the same guard with `"undo": false`, in a second project with the same files. */
function harmlessRows(tree: Tree, without: Tree, rounds: number): string[][] {
  const calls = {
    'A read': bash('ls data | head'),
    'An Edit': { tool: 'Edit', input: { file_path: 'notes/0.md', old_string: 'a', new_string: 'b' } },
    'A new file': bash('echo x > fresh.txt'),
    '`rm -rf node_modules`': bash('rm -rf node_modules'),
  };
  return Object.entries(calls).map(([name, call]) => {
    const jobIn = ({ root, hook }: Tree): Job => hook('PreToolUse', payloadOf(call, root));
    const { on, off } = medians({ on: jobIn(tree), off: jobIn(without) }, rounds);
    return shown(`${name}; against undo switched off`, on, off);
  });
}

export function benchSaves(scratch: string, rounds: number): void {
  for (const files of [1000, 100_000]) {
    const tree = treeOf(join(scratch, `saves-${files}`), files);
    const without = treeOf(join(scratch, `saves-${files}-off`), 0);
    write(join(without.root, '.claude/hookrail.json'), '{ "version": 1, "undo": false }');
    timeJob(tree.job('cp', '-al', 'data', without.root));
    const rows = [...saveRows(tree, files > 1000 ? 3 : rounds), checkpointRow(tree, 'all untracked', rounds)];
    timeJob(tree.job('sh', '-c', 'git add -A && git commit -qm start && sleep 1 && git status'));
    for (let index = 0; index < 20; index++) write(join(tree.root, `notes/${index}.md`), `note ${index}`);
    rows.push(checkpointRow(tree, '20 unsaved', rounds), ...harmlessRows(tree, without, rounds));
    printTable(`Saves, in a project of ${files.toLocaleString('en')} files`, ['', 'Median', 'Base', 'Ratio'], rows);
  }
}
