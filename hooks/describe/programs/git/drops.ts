import type { GitDrop } from '../../../model/git-facts.ts';
import type { Command } from '../../../model/host.ts';
import { readArgs } from '../args.ts';
import { workingTree } from './refs.ts';

function dropped(command: Command, saved: GitDrop['saved'], names: string[]): GitDrop[] {
  return [{ kind: 'git', action: 'drop', repository: workingTree(command), saved, names }];
}

/** A verb that drops what its operands name, or else all of that kind. */
export function drops(saved: GitDrop['saved']): (command: Command) => GitDrop[] {
  return (command) => {
    const { has, operands } = readArgs(command.args, { dry: '-n --dry-run --analyze' });
    return has('dry') ? [] : dropped(command, saved, operands);
  };
}

export function deleteBranch(command: Command): GitDrop[] {
  const spec = { both: '-D', deletes: '-d --delete', force: '-f --force', remote: '-r --remotes', value: '--format=' };
  const { has, operands } = readArgs(command.args, spec, { abbreviates: true });
  const isForced = has('both') || (has('deletes') && has('force'));
  return isForced ? dropped(command, has('remote') ? 'ref' : 'branch', operands) : [];
}

export function updateRef(command: Command): GitDrop[] {
  const { has, operands } = readArgs(command.args, { deletes: '-d', value: '-m=' });
  const [ref = ''] = operands;
  if (!has('deletes')) return [];
  if (ref.startsWith('refs/heads/')) return dropped(command, 'branch', [ref.slice('refs/heads/'.length)]);
  return ref === 'refs/stash' ? dropped(command, 'stash', []) : dropped(command, 'ref', [ref]);
}
