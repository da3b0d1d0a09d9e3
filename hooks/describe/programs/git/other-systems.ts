import { exec } from '../../../model/effects.ts';
import type { Command } from '../../../model/host.ts';
import { both, isReal, other, when } from '../actions.ts';
import { type Action, tool } from '../tool.ts';
import { discard } from './discards.ts';
import { drops } from './drops.ts';
import { pushed } from './pushes.ts';

// Other version control systems, whose effects are the same as git's.

function really(action: Action): Action {
  return (command) => (isReal(command) ? action(command) : []);
}

const pushes = really((command) => [pushed(command)]);
const forcePushes = really((command) => [pushed(command, 'force-push')]);
const deletesRemote = really((command) => [pushed(command, 'delete-remote')]);
const reverts = really((command) => discard(command, 'tracked'));
const purges = really((command) => discard(command, 'untracked'));

export const otherSystems = [
  // jj records the working copy before each command, so only what it does to a remote is final.
  tool('jj', { 'git push': both(when('--deleted', deletesRemote), pushes) }, { other: '-R= --repository=' }),
  tool(
    'hg sl',
    {
      push: both(when('-f --force', forcePushes), pushes),
      'update|up|checkout|co|goto': when('-C --clean', reverts),
      revert: when('-C --no-backup', reverts),
      'purge|clean': when('-p --print', other, purges),
      strip: when('--no-backup', really(drops('history'))),
    },
    { dry: '-n', other: '-R= --repository= --cwd=' },
  ),
  tool('svn', { revert: reverts, cleanup: when('--remove-unversioned --remove-ignored', purges) }),
  { names: 'hub yadm', describe: ({ args }: Command) => exec(['git', ...args]) },
];
