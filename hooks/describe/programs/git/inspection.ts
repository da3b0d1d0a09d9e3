import { type Effect, files, prints } from '../../../model/effects.ts';
import { unknown } from '../../../model/facts.ts';
import { found, hole } from '../../../model/holes.ts';
import { ancestors } from '../../../paths/paths.ts';
import { readArgs } from '../args.ts';
import type { Command } from '../program.ts';

const shared = `-0 -1 -2 -3 -4 -5 -6 -7 -8 -9 -n -s -b -i -l -w -z -E -F -P -r -t -v -c --all --cached --color=? --no-color --others
  --exclude-standard`;

const historyFlags = {
  patch: '-p -u --patch -L=',
  namesOnly: '--stat=? --shortstat --numstat --name-only --name-status --quiet --no-patch',
  pattern: '',
  inert: `${shared} -e -S= -G= -U=? -B=? -C=? -M=? --oneline --graph --decorate=? --format= --pretty=? --author= --since= --until=
    --after= --before= --grep= --max-count= --date= --follow --reverse --merges --no-merges --first-parent --abbrev-commit --staged
    --word-diff=? --short --branch --porcelain=? --untracked-files=? --show-toplevel --abbrev-ref --diff-filter=`,
};

/** The same letters mean other things to `git grep`. */
const grepFlags = {
  patch: '',
  namesOnly: '',
  pattern: '-e=',
  inert: `${shared} -h -o -G -I -A= -B= -C= -m= --line-number --ignore-case --untracked -L -q --name-only
    --files-with-matches --count --quiet`,
};

const looks =
  /^(?:status|log|show|diff|blame|grep|cat-file|ls-files|ls-tree|rev-parse|shortlog|describe|check-ignore)$/;

/** The subcommands that only look. Undefined for any other. */
export function describeInspection(name: string, command: Command): Effect[] | undefined {
  if (name === 'branch' && command.args.every((arg) => /^(?:-[arv]+|--show-current|--list)$/.test(arg))) return [];
  if (!looks.test(name)) return undefined;
  const words = name === 'status' ? command.args.filter((arg) => !/^-u(?:no|all)$/.test(arg)) : command.args;
  const args = readArgs(words, name === 'grep' ? grepFlags : historyFlags);
  // What takes a value for one subcommand may take none for another, and then the next word is a flag.
  const hidesFlag = args.flags.some((flag) => flag.name !== 'pattern' && flag.value[0] === '-');
  const showsText =
    name === 'log' ? args.has('patch') : /^(?:show|diff|blame|grep|cat-file)$/.test(name) && !args.has('namesOnly');
  const operands = args.operands.slice(name === 'grep' && !args.has('pattern') ? 1 : 0);
  // `REV:path` names a file in a commit, and `:!path` leaves one out.
  const paths = operands.filter((operand) => !/^:[!^(]/.test(operand)).map((operand) => operand.replace(/^.*:/, ''));
  const certain = operands.length > 0 && args.dashes !== undefined;
  const output = outputOf([name, ...command.args].join(' '), command);
  return [
    ...args.unknown,
    ...(hidesFlag ? [unknown(`A value that starts with a dash may be a flag of git ${name}.`)] : []),
    ...(showsText ? files(certain ? 'read' : 'mention', paths) : []),
    ...(output ? [prints(`${output}\n`)] : []),
  ];
}

function outputOf(line: string, { cwd, place, kind }: Command): string | undefined {
  if (line === 'rev-parse --show-toplevel')
    return ancestors(cwd).find((folder) => folder === place.root || kind(`${folder}/.git`));
  if (/^ls-files(?: (?:-z|-o|--others|--exclude-standard))*$/.test(line)) return found;
  return /^(?:diff .*--name-only|ls-files (?:-m|--modified))/.test(line) ? `${found}/${hole('token')}` : undefined;
}
