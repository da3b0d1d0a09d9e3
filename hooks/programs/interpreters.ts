import { absolute } from '../locate.ts';
import { basename } from '../paths.ts';
import { readArgs } from './args.ts';
import { scanCode } from './inline-code.ts';
import { describeMysql } from './mysql.ts';
import { type Command, type Effect, exec, files, type Program, program } from './program.ts';
import { mentions, notARead } from './unrecognised.ts';

interface Flags {
  code: string;
  module?: string;
  inPlace?: string;
  /** Flags that make it print the files it is given. */
  loops?: string;
  value: string;
}

function describe(command: Command, flags: Flags): Effect[] {
  const moduleAt = flags.module ? command.args.indexOf(flags.module) : -1;
  const args = readArgs(command.args, { module: '', inPlace: '', loops: '', ...flags }, { stopAtOperand: true });
  if (args.has('module') && moduleAt >= 0) return exec(command.args.slice(moduleAt + 1));
  if (args.has('code')) {
    const touched = args.has('inPlace')
      ? files('write', args.operands)
      : args.has('loops')
        ? files('read', args.operands)
        : mentions(args.operands);
    return [...(args.has('loops') ? [] : scanCode(command, args.values('code').join('\n'))), ...touched];
  }
  const [path = '-', ...rest] = args.operands;
  if (path === '-') return scanCode(command, command.stdinIfSmall());
  // A project's own programs are not ours to second-guess. One that this call has just written is inline code.
  if (command.isWritten(path)) return scanCode(command, command.contents(path)());
  if (
    /hookrail.*\/(?:dist\/)?cli\.mjs$/.test(path) ||
    absolute(command.cwd, path) === absolute(command.place.guardDir, '../cli.mjs')
  )
    return exec(['hookrail', ...rest]);
  const name = /node_modules\/(?!\.bin)(?:@[^/]+\/)?([^/]+)/.exec(path)?.[1] ?? basename(path);
  return /^(?:manage\.py|artisan|ace|console|rails|rake|composer\.phar)$/.test(name) || path.includes('node_modules/')
    ? exec([name.replace('.phar', ''), ...rest])
    : mentions(rest);
}

function interpreter(names: string, flags: Flags): Program {
  return program(names, (command) => [notARead(command), ...describe(command, flags)]);
}

const nodeFlags = { code: '-e= --eval= -p= --print=', value: '-r= --require= --import= --loader= --env-file=' };

export function describeJavaScript(command: Command): Effect[] {
  const [path = '', variable = '', ...args] = command.args;
  const isLauncher =
    command.name === 'node' &&
    !command.remote &&
    absolute(command.cwd, path) === `${command.place.guardDir}/mysql-url.cjs`;
  if (isLauncher && /^\w+$/.test(variable)) return describeMysql({ ...command, args }, variable);
  return [
    notARead(command),
    ...describe({ ...command, args: command.args.map((arg) => (arg === '-pe' ? '-p' : arg)) }, nodeFlags),
  ];
}

export const interpreters = [
  program('node nodejs tsx ts-node', describeJavaScript),
  interpreter('python py pypy', { code: '-c=', module: '-m', value: '-W= -X=' }),
  interpreter('perl ruby', { code: '-e= -E=', inPlace: '-i=?', loops: '-n -p', value: '-I= -M= -r=' }),
  interpreter('php', { code: '-r=', value: '-d= -c= -S=' }),
];
