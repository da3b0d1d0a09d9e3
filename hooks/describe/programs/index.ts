import { type Effect, exec } from '../../model/effects.ts';
import { cmdletName, cmdlets } from '../powershell/cmdlets.ts';
import { cloudTools } from './cloud/cloud.ts';
import { containerTools } from './cloud/containers.ts';
import { networkTools } from './cloud/network.ts';
import { agentTools } from './core/agent-tools.ts';
import { taskRunners } from './core/make.ts';
import { printers } from './core/printers.ts';
import { shells } from './core/shells.ts';
import { wrappers } from './core/wrappers.ts';
import { embeddedDatabases } from './databases/embedded.ts';
import { frameworks } from './databases/frameworks.ts';
import { mysqlTools } from './databases/mysql.ts';
import { otherDatabases } from './databases/others.ts';
import { postgresTools } from './databases/postgres.ts';
import { fileChangers } from './files/changers.ts';
import { copiers } from './files/copiers.ts';
import { finders } from './files/finders.ts';
import { readers } from './files/readers.ts';
import { streamEditors } from './files/stream-editors.ts';
import { git } from './git/git.ts';
import { interpreters } from './languages/interpreters.ts';
import { nodePackageTools } from './packages/node.ts';
import { otherPackageTools } from './packages/others.ts';
import type { Command } from './program.ts';
import { mentions, notARead } from './unrecognised.ts';

export const programs = [
  ...agentTools,
  ...cloudTools,
  ...cmdlets,
  ...containerTools,
  ...copiers,
  ...embeddedDatabases,
  ...fileChangers,
  ...finders,
  ...frameworks,
  git,
  ...interpreters,
  ...mysqlTools,
  ...networkTools,
  ...nodePackageTools,
  ...otherDatabases,
  ...otherPackageTools,
  ...postgresTools,
  ...printers,
  ...readers,
  ...shells,
  ...streamEditors,
  ...taskRunners,
  ...wrappers,
];

const byName = new Map(programs.flatMap((each) => each.names.map((name) => [name, each] as const)));

/** `/usr/bin/python3.12` is `python`, and `mkfs.ext4` is `mkfs`. */
export function programName(path: string): string {
  const name = path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1).replace(/\.(?:exe|cmd)$/i, '');
  return /^(python|pip|php|ruby|perl)[\d.]+$|^(mkfs)\./.exec(name)?.slice(1).join('') ?? name;
}

/** `isFollowed`: the command is a script whose text is judged, so its arguments need no guessing. */
export function describeProgram(command: Command, isFollowed: boolean): Effect[] {
  const known = byName.get(/^[A-Z]\w+-/.test(command.name) ? cmdletName(command.name) : command.name);
  if (known || isFollowed) return known?.describe(command) ?? [];
  // Many launchers take the form `tool run -- command`.
  const dashes = command.args.indexOf('--');
  const inner =
    dashes >= 0 && byName.has(programName(command.args[dashes + 1] ?? '')) ? command.args.slice(dashes + 1) : [];
  return [
    notARead(command),
    ...mentions(inner.length > 0 ? command.args.slice(0, dashes) : command.args),
    ...exec(inner),
  ];
}
