import { exec, files, script } from '../../../model/effects.ts';
import { both, other, runs, takesNames, when } from '../actions.ts';
import { asksForHelp, readArgs } from '../args.ts';
import { patchedFiles } from '../files/changers.ts';
import { inputOf, settled } from '../program.ts';
import { type Action, subcommands } from '../tool.ts';
import { checkout, clean, discard, remove, restore } from './discards.ts';
import { deleteBranch, drops, updateRef } from './drops.ts';
import { grep, listBranches, looking } from './inspection.ts';
import { push, pushed } from './pushes.ts';

/** A verb that shows no file's text, whatever it is given. */
function changes(action: Action): Action {
  return (command) => [settled(command.args), ...(asksForHelp(command.args) ? [] : action(command))];
}

const resetsTree: Action = (command) => discard(command, 'tracked');
const emptiesWorktree: Action = (command) => discard(command, 'worktree', command.read({}).operands);

const apply: Action = (command) => {
  const args = command.read({
    looks: '--check --stat --numstat --summary --cached',
    value: '-p= --directory= --exclude= --include=',
  });
  return args.has('looks') ? [] : patchedFiles(inputOf(command, args.operands)());
};

const inEachSubmodule: Action = ({ args }) => {
  const { operands } = readArgs(args, {}, { stopAtOperand: true });
  return [settled(args), script(operands.join(' '), { cwd: 'submodule' })];
};

const rebase: Action = (command) =>
  command
    .read({ run: '-x= --exec=' })
    .values('run')
    .map((text) => script(text));

export const describeVerb = subcommands(
  {
    'status|ls-files|ls-tree|rev-parse|shortlog|describe|check-ignore': looking('never'),
    log: looking('with --patch'),
    'show|diff|blame|cat-file': looking('by default'),
    grep,
    branch: both(listBranches, changes(deleteBranch)),

    'push|send-pack': changes(push),
    'subtree push': changes((command) => [pushed(command)]),

    checkout: changes(checkout),
    restore: changes(restore),
    clean: changes(clean),
    reset: changes(when('--hard', resetsTree)),
    switch: changes(when('-f --force --discard-changes', resetsTree)),
    'checkout-index': changes(when('--prefix', other, when('-f --force', resetsTree))),
    'read-tree': changes(when('--reset', when('-u', resetsTree))),
    'worktree remove|submodule deinit|submodule update': changes(when('-f --force', emptiesWorktree)),

    'stash drop|stash clear': changes(drops('stash')),
    'reflog expire|reflog delete|reflog drop': changes(drops('reflog')),
    'filter-branch|filter-repo': changes(drops('history')),
    'update-ref': changes(updateRef),

    rm: changes(remove),
    mv: when('-n --dry-run', takesNames, ({ args }) => exec(['mv', ...args])),
    apply: changes(apply),
    add: when('-n --dry-run', takesNames),

    'submodule foreach': inEachSubmodule,
    rebase: changes(rebase),
    'bisect run': runs(),

    config: (command) => [
      settled(command.args),
      ...files('mention', command.read({ file: '-f= --file=' }).values('file')),
    ],
    'stash|update-index|check-attr|rev-list|merge|fetch|pull|tag|worktree|sparse-checkout|lfs': takesNames,
  },
  { other: '-m= --message= -c= -C= --create= --force-create= --prefix=' },
  { abbreviates: true },
);
