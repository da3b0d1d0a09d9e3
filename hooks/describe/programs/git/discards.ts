import { files } from '../../../model/effects.ts';
import type { Fact } from '../../../model/facts.ts';
import type { GitDiscard } from '../../../model/git-facts.ts';
import { found, startsWithHole } from '../../../model/holes.ts';
import type { Command } from '../../../model/host.ts';
import { absolute } from '../../../paths/locate.ts';
import { type Args, readArgs } from '../args.ts';
import { isBranch, isConfigured, workingTree } from './refs.ts';

const abbreviates = { abbreviates: true };

/** Where pathspecs point. One with magic may reach anything, and git's wildcards cross folders. */
export function pathsIn(command: Command, pathspecs: string[]): string[] {
  return pathspecs.flatMap((pathspec) => {
    if (/^:(?:[!^]|\(exclude)/.test(pathspec)) return [];
    if (pathspec.startsWith(':/')) return `${workingTree(command)}/${pathspec.slice(2)}`;
    if (pathspec.startsWith(':')) return workingTree(command);
    return pathspec.replace(/(?<=^|\/)[^/]*\*/, (segment) => `${found}/${segment}`);
  });
}

/** Without pathspecs, in the whole working tree. */
export function discard(command: Command, lost: GitDiscard['files'], pathspecs: string[] = []): Fact[] {
  const repository = workingTree(command);
  const given = pathsIn(command, pathspecs);
  const paths = given.length > 0 ? given : [repository];
  const deletes = lost === 'untracked' || lost === 'ignored' || lost === 'worktree';
  return [
    {
      kind: 'git',
      action: 'discard',
      repository,
      files: lost,
      paths: paths.map((path) => absolute(command.cwd, path)),
    },
    ...(deletes ? files('delete', paths, { extent: 'tree', only: 'untracked' }) : files('restore', paths)),
  ];
}

const selectingFlags = {
  side: '-2 -3 --ours --theirs --conflict=',
  hunks: '-p --patch',
  listed: '--pathspec-from-file=',
};

function discardSelected(command: Command, args: Args<string>, pathspecs: string[]): Fact[] {
  if (args.has('side')) return discard(command, 'conflicted', pathspecs);
  return discard(command, args.has('hunks') ? 'chosen' : 'tracked', pathspecs);
}

function isPathspec(command: Command, word: string): boolean {
  const isSpelledAsOne = /^\.\.?(?:\/|$)|^:|\/$|\*|\.(?!x$)[a-z]{1,5}$/.test(word) || startsWithHole(word, 'found');
  return (isSpelledAsOne || !!command.kind(word)) && !isBranch(command, word);
}

export function checkout(command: Command): Fact[] {
  const spec = { ...selectingFlags, force: '-f --force', branch: '-b= -B= --orphan= -t --track=? -d --detach' };
  const args = readArgs(command.args, spec, abbreviates);
  const [first] = args.operands;
  const start = args.dashes ?? (first && isPathspec(command, first) ? 0 : 1);
  const pathspecs = args.has('branch') ? [] : args.operands.slice(start);
  if (args.has('force')) return discard(command, 'tracked', pathspecs);
  return pathspecs.length > 0 || args.has('listed') ? discardSelected(command, args, pathspecs) : [];
}

export function restore(command: Command): Fact[] {
  const spec = { ...selectingFlags, staged: '-S --staged', tree: '-W --worktree', value: '-s= --source=' };
  const args = readArgs(command.args, spec, abbreviates);
  return args.has('tree') || !args.has('staged') ? discardSelected(command, args, args.operands) : [];
}

export function clean(command: Command): Fact[] {
  const spec = { force: '-f --force', dry: '-n --dry-run', ignored: '-x -X', value: '-e= --exclude=' };
  const { has, operands } = readArgs(command.args, spec, abbreviates);
  if (has('dry') || !(has('force') || isConfigured(command, /^clean\.requireforce/i))) return [];
  return discard(command, has('ignored') ? 'ignored' : 'untracked', operands.length > 0 ? operands : ['.']);
}

/** Without force, git removes only what it can bring back. */
export function remove(command: Command): Fact[] {
  const spec = { keeps: '--cached -n --dry-run', recursive: '-r', force: '-f --force' };
  const { has, operands } = readArgs(command.args, spec, abbreviates);
  const details = {
    extent: has('recursive') ? 'tree' : undefined,
    only: has('force') ? undefined : 'committed',
  } as const;
  return has('keeps') ? [] : files('delete', pathsIn(command, operands), details);
}
