import type { Lazy, Settled } from '../../model/effects.ts';
import { type Fact, unknown } from '../../model/facts.ts';
import type { Command, Program } from '../../model/host.ts';
import { asksForHelp, isOn } from './args.ts';

export type { Command, Program };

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

export function hasFlag({ args }: Pick<Command, 'args'>, pattern: RegExp): boolean {
  return args.some((arg) => arg[0] === '-' && pattern.test(arg) && isOn(arg.split('=')[1] ?? ''));
}

export function isDryRun(command: Pick<Command, 'args'>): boolean {
  return hasFlag(command, /^--?(?:dry-?run|what-if|pretend|preview-only)(?:=|$)/);
}
