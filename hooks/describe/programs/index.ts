import type { Effect } from '../../model/effects.ts';
import { isKnown, variableOf } from '../../model/holes.ts';
import type { Command, Program } from '../../model/host.ts';
import { isListed } from '../../model/word-list.ts';
import { describeUndescribed } from './core/undescribed.ts';
import { programs as everyday } from './families/everyday.ts';
import names from './families/names.json';
import { mentions } from './mentions.ts';
import { notARead } from './program.ts';

const families = Object.keys(names) as (keyof typeof names)[];

function familyOf(name: string): keyof typeof names | undefined {
  return families.find((family) => isListed(name, names[family]));
}

const described = new Map<string, Program | undefined>();

function programNamed({ name, parts }: Command): Program | undefined {
  const family = described.has(name) ? undefined : familyOf(name);
  if (family) {
    const programs = family === 'everyday' ? everyday : parts.programs(family);
    described.set(
      name,
      programs.find((each) => isListed(name, each.names)),
    );
  }
  return described.get(name);
}

/** `/usr/bin/python3.12` is `python`, and `mkfs.ext4` is `mkfs`. `$SHELL` and `$GIT_BIN` are named by their variables. */
export function programName(path: string): string {
  if (familyOf(path)) return path;
  const variable = variableOf(path)
    ?.toLowerCase()
    .replace(/_(?:bin|cmd|path|exe)$/, '');
  if (variable === 'shell') return 'sh';
  if (variable && familyOf(variable)) return variable;
  const file = path
    .slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
    .replace(/\.(?:exe|cmd|bat)$/i, '');
  // The disks of macOS and Windows ignore case, so `Git` runs git.
  const name = isKnown(file) ? file.toLowerCase() : file;
  const bare = /^(python|pip|php|ruby|perl)[\d.]+$|^(mkfs)\./.exec(name)?.slice(1).join('') ?? name;
  return familyOf(bare) ? bare : file;
}

const isDescribed = (word: string): boolean => !word.includes(' ') && familyOf(programName(word)) !== undefined;

/** These answer `--version` without loading anything of the project's. */
const versioned = 'node deno bun python ruby perl php npm gh glab aws gcloud az docker terraform make bash';

/** `isFollowed`: the command is a script whose text is judged, so its arguments need no guessing. */
export function describeProgram(command: Command, isFollowed: boolean): Effect[] {
  if (command.args.length === 1 && command.args[0] === '--version' && isListed(command.name, versioned)) return [];
  const known = programNamed(command);
  if (known?.isFullyKnown) return known.describe(command);
  if (!known) return isFollowed ? [] : [notARead(command), ...describeUndescribed(command, isDescribed)];
  const effects = known.describe(command);
  const isRead = effects.some(({ kind }) => kind === 'inspect');
  const doubts = isRead ? [] : [notARead({ name: `This use of ${command.name}` })];
  return [...doubts, ...effects, ...(isFollowed ? [] : mentions(command.args, effects))];
}
