import { type Effect, files, prints } from '../../../model/effects.ts';
import { inspect, unknown } from '../../../model/facts.ts';
import { found, hole } from '../../../model/holes.ts';
import { type Args, readArgs } from '../args.ts';
import { settled } from '../program.ts';
import type { Subcommand } from '../tool.ts';
import { workingTree } from './refs.ts';

const shared = `-0 -1 -2 -3 -4 -5 -6 -7 -8 -9 -n -s -b -i -l -w -z -E -F -P -r -t -v --all --cached --color=? --no-color --others
  --exclude-standard`;

const historyFlags = {
  /** Each of these implies `--patch`. */
  patch: `-p -u -c -W -L= -U=? --patch --cc --dd --unified=? --word-diff=? --color-words=? --binary --patch-with-stat
    --patch-with-raw --function-context --remerge-diff --diff-merges=`,
  namesOnly: '--stat=? --shortstat --numstat --name-only --name-status --quiet --no-patch',
  inert: `${shared} -e -S= -G= -B=? -C=? -M=? --oneline --graph --decorate=? --format= --pretty=? --author= --since= --until=
    --after= --before= --grep= --max-count= --date= --follow --reverse --merges --no-merges --first-parent --abbrev-commit --staged
    --short --branch --porcelain=? --untracked-files=? --show-toplevel --abbrev-ref --diff-filter=`,
};

/** The same letters mean other things to `git grep`. */
const grepFlags = {
  pattern: '-e=',
  inert: `${shared} -c -h -o -G -I -A= -B= -C= -m= --line-number --ignore-case --untracked -L -q --name-only
    --files-with-matches --count --quiet`,
};

/** `shown` are the operands whose text it prints. */
function looks(command: Subcommand, args: Args<string>, shown: string[]): Effect[] {
  // What takes a value for one subcommand may take none for another, and then the next word is a flag.
  const hidesFlag = args.flags.some((flag) => flag.name !== 'pattern' && flag.value[0] === '-');
  // `REV:path` names a file in a commit, and `:!path` leaves one out.
  const paths = shown.filter((operand) => !/^:[!^(]/.test(operand)).map((operand) => operand.replace(/^.*:/, ''));
  // `-L 1,5:path` shows those lines.
  const ranged = args.flags
    .filter(({ spelling }) => spelling === '-L')
    .map(({ value }) => /:([^:]+)$/.exec(value)?.[1]);
  const output = outputOf(command);
  return [
    inspect('local'),
    settled(command.args),
    ...args.unknown,
    ...(hidesFlag ? [unknown(`A value that starts with a dash may be a flag of git ${command.verb[0]}.`)] : []),
    ...files(args.dashes === undefined ? 'mention' : 'read', [...paths, ...ranged]),
    ...(output ? [prints(`${output}\n`)] : []),
  ];
}

/** A subcommand that only looks. `text` says whether it prints the text of its files. */
export function looking(text: 'never' | 'with --patch' | 'by default'): (command: Subcommand) => Effect[] {
  return (command) => {
    const words = command.args.filter((arg) => arg !== '-uno' && arg !== '-uall');
    const args = readArgs(words, historyFlags);
    const showsText = text !== 'never' && (args.has('patch') || (text === 'by default' && !args.has('namesOnly')));
    return looks(command, args, showsText ? args.operands : []);
  };
}

export function grep(command: Subcommand): Effect[] {
  const args = readArgs(command.args, grepFlags);
  return looks(command, args, args.operands.slice(args.has('pattern') ? 0 : 1));
}

export function listBranches({ args }: Subcommand): Effect[] {
  return args.every((arg) => /^(?:-[arv]+|--show-current|--list)$/.test(arg)) ? [inspect('local')] : [];
}

function outputOf(command: Subcommand): string | undefined {
  const line = [...command.verb, ...command.args].join(' ');
  if (line === 'rev-parse --show-toplevel') return workingTree(command);
  if (!line.startsWith('ls-files') && !line.startsWith('diff')) return undefined;
  if (/^ls-files(?: (?:-z|-o|--others|--exclude-standard))*$/.test(line)) return found;
  return /^(?:diff .*--name-only|ls-files (?:-m|--modified))/.test(line) ? `${found}/${hole('token')}` : undefined;
}
