import { execFileSync } from 'node:child_process';
import { lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { vi } from 'vitest';
import { run as runUndo } from '../../cli/commands/undo.ts';
import { judge } from '../../hooks/judge.ts';
import { storeOf } from '../../scripts/saves/clock.ts';
import { checkpoint, gitAnswers, saveFirst } from '../../scripts/saves/index.ts';
import { namesIn, onDisk } from '../../scripts/saves/names.ts';
import { allSaves, readPage } from '../../scripts/saves/store.ts';
import { nodeFiles } from '../../scripts/site/node-files.ts';
import { allParts } from '../../tools/all-parts.ts';
import { scratchProject } from './project.ts';

const identity = Object.fromEntries(
  ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'test'],
    [`GIT_${role}_EMAIL`, 'test@example.invalid'],
  ]),
);

/** A scratch repository with the guard and undo in process. `setUp` is shell text, run once `committed` is committed. */
export function savingProject({ committed = {}, files = {}, setUp = '', config = {} } = {}) {
  const project = scratchProject(committed);
  const { root, home } = project;
  const place = { root, home, userDir: `${home}/.claude`, guardDir: `${root}/.claude/hooks/hookrail`, temp: '/tmp' };
  const store = storeOf(place);
  const sh = (text) =>
    execFileSync('sh', ['-ec', text], {
      cwd: root,
      env: { ...project.env, ...identity },
      encoding: 'utf8',
      stdio: 'pipe',
    });
  const commit = Object.keys(committed).length > 0 ? 'git add -A; git commit -qm start' : '';
  sh(`git symbolic-ref HEAD refs/heads/main; ${commit}`);
  for (const [name, text] of Object.entries(files)) project.write(name, text);
  if (setUp) sh(setUp);
  const setting = { place, config: { version: 1, ...config } };

  /** The verdict on a call, with its save made. The call itself is not run. */
  function guard(command, about = {}) {
    const call = { cwd: root, ...(typeof command === 'string' ? { tool: 'Bash', input: { command } } : command) };
    const git = gitAnswers();
    const judgeWith = (gapsIn) =>
      judge(call, { ...setting, host: { ...nodeFiles, parts: allParts, git: () => git, gapsIn } });
    const first = judgeWith();
    if (!first.save) return first;
    const { verdict, notice } = saveFirst(first, { command: `${call.input.command}`, ...about }, setting, judgeWith);
    return { ...verdict, notice };
  }

  async function undo(operands = [], options = { since: '1h' }) {
    vi.stubEnv('HOME', home);
    vi.stubEnv('CLAUDE_CONFIG_DIR', '');
    const lines = [];
    const spies = ['log', 'error'].map((name) =>
      vi.spyOn(console, name).mockImplementation((line) => lines.push(line)),
    );
    try {
      return { status: await runUndo(operands, { cwd: root, yes: true, ...options }), output: lines.join('\n') };
    } finally {
      for (const spy of spies) spy.mockRestore();
      vi.unstubAllEnvs();
    }
  }

  const saves = () => allSaves(store);
  /** The files and symlinks in a save, by default the last, from the project's root. */
  const saved = (save = saves().at(-1)) =>
    (save?.pages ?? [])
      .flatMap(({ hash }) => readPage(store, hash))
      .filter(({ kind }) => kind !== 'folder')
      .map(({ path }) => path.replace(`${root}/`, '').replace(home, '~'));
  const prompt = (session = 'run') => checkpoint({ command: 'checkpoint', session }, setting);
  return { ...project, setting, store, sh, guard, undo, saves, saved, prompt };
}

/** The mode and bytes of each file below a folder, and the target of each symlink. */
export function treeAt(folder, prefix = '') {
  const entries = namesIn(folder).flatMap((name) => {
    const path = onDisk(`${folder}/${name}`);
    const stats = lstatSync(path);
    if (stats.isDirectory())
      return name === '.git' ? [] : Object.entries(treeAt(`${folder}/${name}`, `${prefix}${name}/`));
    if (stats.isSymbolicLink()) return [[prefix + name, `-> ${readlinkSync(path, 'latin1')}`]];
    return stats.isFile()
      ? [[prefix + name, `${(stats.mode & 0o7777).toString(8)} ${readFileSync(path, 'latin1')}`]]
      : [];
  });
  return Object.fromEntries(entries);
}
