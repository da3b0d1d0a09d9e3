import type { Effect, Lazy, Settled } from '../../model/effects.ts';
import { type Fact, unknown } from '../../model/facts.ts';
import type { Disk, Parts } from '../../model/host.ts';
import type { Remote } from '../../model/origin.ts';
import { asksForHelp, isOn, readArgs, takingValues } from './args.ts';

/** One invocation, as a program's description sees it. Any of its text may hold holes. */
export interface Command extends Disk {
  name: string;
  args: string[];
  parts: Parts;
  remote?: Remote;
  stdin: Lazy;
  /** Standard input, or a hole if it comes from a file that is too big to read. */
  stdinIfSmall: Lazy;
  /** The variables that this call has set. */
  variable(name: string): string | undefined;
  /** Whether `echo` expands backslashes here. Asking makes the call be read both ways. */
  echoEscapes(): boolean;
}

export interface Program {
  /** In lower case, with spaces between. */
  names: string;
  describe(command: Command): Effect[];
  /** The description says all that the program does, and returns an `unknown` fact where it cannot. */
  isFullyKnown?: boolean;
}

/** Described as far as the guards care. It is never taken for a read, and its other arguments are mentions. */
export function partlyKnown(names: string, describe: Program['describe']): Program {
  return { names, describe: (command) => (asksForHelp(command.args) ? [] : describe(command)) };
}

/** Every argument is accounted for, and so is every flag that writes or runs something. */
export function fullyKnown(names: string, describe: Program['describe']): Program {
  return { names, describe, isFullyKnown: true };
}

/** Accounts for arguments that are no files, or files that the program never shows. */
export function settled(words: string[]): Settled {
  return { kind: 'settled', words };
}

export function notARead({ name }: Pick<Command, 'name'>): Fact {
  return unknown(`${name} is not known to only read.`);
}

/** The joined contents of the operands, or of standard input when there are none. */
export function inputOf(command: Command, paths: string[]): Lazy {
  const sources = (paths.length > 0 ? paths : ['-']).map((path) =>
    path === '-' || path === '/dev/stdin' ? command.stdin : command.contents(path),
  );
  return () => sources.map((source) => source()).join('');
}

/** The subcommands and operands as one line to match, given the flags that take a value. */
export function phraseOf(command: Command, valueFlags = ''): string {
  const { operands } = readArgs(command.args, { value: takingValues(valueFlags) });
  return operands.map((operand) => operand.replace(/\s/g, '_')).join(' ');
}

export function hasFlag({ args }: Pick<Command, 'args'>, pattern: RegExp): boolean {
  return args.some((arg) => arg[0] === '-' && pattern.test(arg) && isOn(arg.split('=')[1] ?? ''));
}

export function isDryRun(command: Pick<Command, 'args'>): boolean {
  return hasFlag(command, /^--?(?:dry-?run|what-if|pretend|preview-only)(?:=|$)/);
}
