import type { Effect, Lazy } from '../../model/effects.ts';
import type { Remote } from '../../model/facts.ts';
import type { Disk, Parts } from '../../model/host.ts';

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
  names: string[];
  describe(command: Command): Effect[];
}

export function program(names: string, describe: Program['describe']): Program {
  return { names: names.split(' '), describe };
}

/** The joined contents of the operands, or of standard input when there are none. */
export function inputOf(command: Command, paths: string[]): Lazy {
  const sources = (paths.length > 0 ? paths : ['-']).map((path) =>
    path === '-' || path === '/dev/stdin' ? command.stdin : command.contents(path),
  );
  return () => sources.map((source) => source()).join('');
}
