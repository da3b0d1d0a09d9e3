import { agentTools } from './agent-tools.ts';
import { cloudTools } from './cloud.ts';
import { cmdletName, cmdlets } from './cmdlets.ts';
import { containerTools } from './containers.ts';
import { copiers } from './copiers.ts';
import { embeddedDatabases } from './embedded-databases.ts';
import { fileChangers } from './file-changers.ts';
import { finders } from './finders.ts';
import { frameworks } from './frameworks.ts';
import { git } from './git.ts';
import { interpreters } from './interpreters.ts';
import { taskRunners } from './make.ts';
import { mysqlTools } from './mysql.ts';
import { networkTools } from './network.ts';
import { nodePackageTools } from './node-packages.ts';
import { otherDatabases } from './other-databases.ts';
import { otherPackageTools } from './other-packages.ts';
import { postgresTools } from './postgres.ts';
import { printers } from './printers.ts';
import { type Command, type Effect, exec } from './program.ts';
import { readers } from './readers.ts';
import { shells } from './shells.ts';
import { streamEditors } from './stream-editors.ts';
import { mentions, notARead } from './unrecognised.ts';
import { wrappers } from './wrappers.ts';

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
