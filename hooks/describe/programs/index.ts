import type { Effect } from '../../model/effects.ts';
import { isKnown, variableOf } from '../../model/holes.ts';
import { windowsPrograms } from '../powershell/index.ts';
import { cloudTools } from './cloud/index.ts';
import { agentTools } from './core/agent-tools.ts';
import { launchers } from './core/launchers.ts';
import { make } from './core/make.ts';
import { printers } from './core/printers.ts';
import { shells } from './core/shells.ts';
import { taskRunners } from './core/tasks.ts';
import { describeUndescribed } from './core/undescribed.ts';
import { wrappers } from './core/wrappers.ts';
import { embeddedDatabases } from './databases/embedded.ts';
import { mysqlTools } from './databases/mysql.ts';
import { otherDatabases } from './databases/others.ts';
import { postgresTools } from './databases/postgres.ts';
import { fileTools } from './files/index.ts';
import { frameworks } from './frameworks/index.ts';
import { git } from './git/git.ts';
import { otherSystems } from './git/other-systems.ts';
import { interpreters } from './languages/interpreters.ts';
import { mentions } from './mentions.ts';
import { nodePackageTools } from './packages/node.ts';
import { otherPackageTools } from './packages/others.ts';
import type { Command } from './program.ts';
import { notARead, type Program } from './program.ts';

export const programs = [
  ...agentTools,
  ...cloudTools,
  ...embeddedDatabases,
  ...fileTools,
  ...frameworks,
  git,
  ...interpreters,
  ...launchers,
  ...otherSystems,
  ...mysqlTools,
  ...nodePackageTools,
  ...otherDatabases,
  ...otherPackageTools,
  ...postgresTools,
  ...printers,
  ...shells,
  make,
  ...taskRunners,
  ...windowsPrograms,
  ...wrappers,
];

const byName = new Map<string, Program>();
for (const each of programs) for (const name of each.names.split(/\s+/)) byName.set(name, each);

/** `/usr/bin/python3.12` is `python`, and `mkfs.ext4` is `mkfs`. `$SHELL` and `$GIT_BIN` are named by their variables. */
export function programName(path: string): string {
  const variable = variableOf(path)
    ?.toLowerCase()
    .replace(/_(?:bin|cmd|path|exe)$/, '');
  if (variable === 'shell') return 'sh';
  if (variable && byName.has(variable)) return variable;
  const file = path
    .slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
    .replace(/\.(?:exe|cmd|bat)$/i, '');
  // The disks of macOS and Windows ignore case, so `Git` runs git.
  const name = isKnown(file) ? file.toLowerCase() : file;
  const bare = /^(python|pip|php|ruby|perl)[\d.]+$|^(mkfs)\./.exec(name)?.slice(1).join('') ?? name;
  return byName.has(bare) ? bare : file;
}

const isDescribed = (word: string): boolean => !/\s/.test(word) && byName.has(programName(word));

/** `isFollowed`: the command is a script whose text is judged, so its arguments need no guessing. */
export function describeProgram(command: Command, isFollowed: boolean): Effect[] {
  const known = byName.get(command.name);
  if (known?.isFullyKnown) return known.describe(command);
  if (!known) return isFollowed ? [] : [notARead(command), ...describeUndescribed(command, isDescribed)];
  const effects = known.describe(command);
  const isRead = effects.some(({ kind }) => kind === 'inspect');
  return [...(isRead ? [] : [notARead(command)]), ...effects, ...(isFollowed ? [] : mentions(command.args, effects))];
}
