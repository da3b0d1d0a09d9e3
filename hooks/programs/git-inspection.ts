import { found, hole } from '../holes.ts';
import { ancestors } from '../paths.ts';
import { readArgs } from './args.ts';
import { type Command, type Effect, files, prints } from './program.ts';

const flags = {
  patch: '-p -u --patch -L=',
  namesOnly: '--stat=? --shortstat --numstat --name-only --name-status --quiet --no-patch',
  pattern: '-e=',
  inert: `-0 -1 -2 -3 -4 -5 -6 -7 -8 -9 -n -s -b -i -l -w -E -F -I -r -t -v -c -S= -G= -U=? -A= -B= -C=? --oneline --graph --all
    --decorate=? --format= --pretty=? --author= --since= --until= --after= --before= --grep= --max-count= --date= --follow --reverse
    --no-merges --cached --staged --short --branch --porcelain=? --color=? --no-color --show-toplevel --abbrev-ref --others
    --exclude-standard --diff-filter= --line-number --ignore-case`,
};

/** The subcommands that only look. Undefined for any other. */
export function describeInspection(name: string, command: Command): Effect[] | undefined {
  if (
    !/^(?:status|log|show|diff|blame|grep|cat-file|ls-files|ls-tree|rev-parse|shortlog|describe|check-ignore)$/.test(
      name,
    )
  )
    return undefined;
  const args = readArgs(command.args, flags);
  const showsText =
    name === 'log' ? args.has('patch') : /^(?:show|diff|blame|grep|cat-file)$/.test(name) && !args.has('namesOnly');
  const operands = args.operands.slice(name === 'grep' && !args.has('pattern') ? 1 : 0);
  // `REV:path` names a file in a commit, and `:!path` leaves one out.
  const paths = operands.filter((operand) => !/^:[!^(]/.test(operand)).map((operand) => operand.replace(/^.*:/, ''));
  const certain = operands.length > 0 && args.dashes !== undefined;
  const output = outputOf([name, ...command.args].join(' '), command);
  return [
    ...args.unknown,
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
