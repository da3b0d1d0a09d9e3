import { type Fact, type FileFact, file, type Remote } from './facts.ts';

/** Text that is only worked out if something consumes it, so that `cat big.log | head` reads nothing. */
export type Lazy = () => string;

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
