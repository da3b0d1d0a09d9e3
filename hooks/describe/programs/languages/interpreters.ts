import { type Effect, exec, files } from '../../../model/effects.ts';
import { absolute } from '../../../paths/locate.ts';
import { basename } from '../../../paths/paths.ts';
import { readArgs } from '../args.ts';
import { describeMysql } from '../databases/mysql.ts';
import { describeQuery } from '../databases/query.ts';
import { mentions } from '../mentions.ts';
import { type Command, fullyKnown, notARead, type Program, partlyKnown } from '../program.ts';
import { scanCode } from './inline-code.ts';

interface Flags {
  code: string;
  module?: string;
  /** Flags that name a package script. */
  task?: string;
  inPlace?: string;
  /** Flags that make it print the files it is given. */
  loops?: string;
  value: string;
}

/** `-m name`, `-mname` or `-Im name`. Every later word is the module's own. */
function runModule(args: string[]): Effect[] {
  const flag = /^-[A-Za-z]*?m/;
  const [first = '', ...rest] = args.slice(args.findIndex((arg) => flag.test(arg)));
  const attached = first.replace(flag, '');
  return exec(attached ? [attached, ...rest] : rest);
}

function describe(command: Command, flags: Flags): Effect[] {
  const args = readArgs(
    command.args,
    { module: '', task: '', inPlace: '', loops: '', ...flags },
    { stopAtOperand: true },
  );
  if (args.has('module')) return runModule(command.args);
  if (args.has('task')) return exec(['npm', 'run', args.value('task') ?? '', '--', ...args.operands]);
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
  return fullyKnown(names, (command) => [notARead(command), ...describe(command, flags)]);
}

const nodeFlags = {
  code: '-e= --eval= -p= --print=',
  task: '--run=',
  value:
    '-r= --require= --import= --loader= --env-file= --input-type= --tsconfig= -P= --project= -O= --compiler-options=',
};

export function describeJavaScript(command: Command): Effect[] {
  const [path = '', ...args] = command.args;
  const isQuery =
    command.name === 'node' && !command.remote && absolute(command.cwd, path) === `${command.place.guardDir}/query.cjs`;
  if (isQuery) return describeQuery({ ...command, args });
  const [variable = '', ...rest] = args;
  const isLauncher =
    command.name === 'node' &&
    !command.remote &&
    absolute(command.cwd, path) === `${command.place.guardDir}/mysql-url.cjs`;
  if (isLauncher && /^\w+$/.test(variable)) return describeMysql({ ...command, args: rest }, variable);
  return [
    notARead(command),
    ...describe({ ...command, args: command.args.map((arg) => (arg === '-pe' ? '-p' : arg)) }, nodeFlags),
  ];
}

export const interpreters = [
  fullyKnown('node nodejs tsx ts-node', describeJavaScript),
  interpreter('python py pypy', { code: '-c=', module: '-m', value: '-W= -X=' }),
  interpreter('perl ruby', { code: '-e= -E=', inPlace: '-i=?', loops: '-n -p', value: '-I= -M= -r=' }),
  partlyKnown('deno', (command) =>
    command.args[0] === 'eval' ? scanCode(command, command.args.at(-1) ?? '') : mentions(command.args),
  ),
  partlyKnown('coverage', ({ args }) => {
    const words = args.filter((arg, index) => index > 0 && !/^--(?:branch|append|\w+=.*)$/.test(arg));
    return exec(args[0] === 'run' ? ['python', ...words] : []);
  }),
  interpreter('php', { code: '-r=', value: '-d= -c= -S=' }),
];
