import { type Fact, type FileFact, file, type Remote } from '../../model/facts.ts';
import type { Place } from '../../model/host.ts';
import type { Parts } from '../../model/parts.ts';

/** Text that is only worked out if something consumes it, so that `cat big.log | head` reads nothing. */
export type Lazy = () => string;

/** One invocation, as a program's description sees it. Any of its text may hold holes. */
export interface Command {
  name: string;
  args: string[];
  cwd: string;
  place: Place;
  parts: Parts;
  remote?: Remote;
  stdin: Lazy;
  /** Standard input, or a hole if it comes from a file that is too big to read. */
  stdinIfSmall: Lazy;
  /** The variables that this call has set. */
  variable(name: string): string | undefined;
  /** What a file holds at this point of the call. */
  contents(path: string): Lazy;
  kind(path: string): 'file' | 'folder' | 'other' | undefined;
  list(folder: string): string[];
  /** Whether this call has written the file. */
  isWritten(path: string): boolean;
  /** Whether `echo` expands backslashes here. Asking makes the call be read both ways. */
  echoEscapes(): boolean;
}

interface Launch {
  env?: string[];
  cwd?: string;
  remote?: Remote;
  stdin?: Lazy;
}

/** Runs another program. */
export interface Exec extends Launch {
  kind: 'exec';
  words: string[];
}

/** Runs shell text in a new shell. */
export interface Script extends Launch {
  kind: 'script';
  text: string;
  /** `$0`, then the positional parameters. */
  args?: string[];
  /** Names the file, package script or make target that the text comes from. */
  origin?: string;
  shell?: string;
}

/** What it prints or, with a path, what it puts in that file. */
export interface Output {
  kind: 'output';
  text: Lazy;
  path?: string;
}

export type Effect = Fact | Exec | Script | Output;

export interface Program {
  names: string[];
  describe(command: Command): Effect[];
}

export function program(names: string, describe: Program['describe']): Program {
  return { names: names.split(' '), describe };
}

export function exec(words: string[], launch?: Launch): Exec[] {
  return words.length > 0 ? [{ kind: 'exec', words, ...launch }] : [];
}

export function script(text: string, details?: Omit<Script, 'kind' | 'text'>): Script {
  return { kind: 'script', text, ...details };
}

export function prints(text: string | Lazy): Output {
  return { kind: 'output', text: typeof text === 'string' ? () => text : text };
}

const streams = /^(?:-|\/dev\/(?:null|zero|u?random|tty|std(?:in|out|err)|fd\/.*))$/;

export function files(access: FileFact['access'], paths: (string | undefined)[], details?: Partial<FileFact>): Fact[] {
  return paths.flatMap((path) => (path && !streams.test(path) ? file(access, path, details) : []));
}

/** The joined contents of the operands, or of standard input when there are none. */
export function inputOf(command: Command, paths: string[]): Lazy {
  const sources = (paths.length > 0 ? paths : ['-']).map((path) =>
    path === '-' || path === '/dev/stdin' ? command.stdin : command.contents(path),
  );
  return () => sources.map((source) => source()).join('');
}
