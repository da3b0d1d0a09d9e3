import type { Engine } from './engines.ts';

/** Where a command runs, if not here: over ssh, in a running container, or in one that is thrown away. */
export type Remote = 'host' | 'container' | 'throwaway';

interface Origin {
  /** The text that gave rise to the fact, for messages. */
  source?: string;
  /** The command that gave rise to it. Absent for what the shell itself does, such as a redirect. */
  command?: RunFact;
  remote?: Remote;
  /** It comes from a script file, package script or make target, not from what the agent typed. */
  scripted?: boolean;
}

export interface FileFact extends Origin {
  kind: 'file';
  /** `mention`: an unknown program was given the path. `mode`: its permissions or owner change. */
  access: 'list' | 'mention' | 'read' | 'mode' | 'write' | 'delete';
  /** Absolute once the shell has placed it, unless it starts with a hole. */
  path: string;
  /** Where symlinks lead, if that differs. */
  real?: string;
  recursive?: boolean;
  /** Everything in the folder at `path`, as with `path/*`. */
  contents?: boolean;
  /** A deletion that only moves the file. */
  moved?: boolean;
  /** A write that makes the file from nothing the agent typed: a copy, `touch`, a key generator. */
  seeds?: boolean;
  /** A write that makes a symlink to this path. */
  linksTo?: string;
  /** A write that leaves an existing file alone. */
  ifAbsent?: boolean;
  /** Where the path points if an earlier `cd` fails. */
  fallback?: string;
}

export interface SqlFact extends Origin {
  kind: 'sql';
  effect: 'read' | 'write' | 'drop' | 'truncate' | 'delete-all' | 'update-all';
  statement: string;
  /** What makes it a write. */
  cause?: string;
  /** The functions it calls that are not harmless built-ins. */
  functions?: string[];
}

export interface ConnectionFact extends Origin {
  kind: 'connection';
  engine: Engine;
  /** The URL, database name or absolute file path. */
  target: string | undefined;
  /** Flags and variables that could change the login. */
  overrides: string[];
}

export interface GitFact extends Origin {
  kind: 'git';
  action: 'push' | 'force-push' | 'lease-push' | 'delete-remote' | 'discard' | 'drop-saved';
  branches?: string[];
}

export interface PackageFact extends Origin {
  kind: 'package';
  action: 'add' | 'change';
  names: string[];
}

export interface InfraFact extends Origin {
  kind: 'infra';
  action: 'destroy' | 'auto-apply' | 'format' | 'run-download' | 'drop-database' | 'reset-database' | 'unguard';
}

export interface RunFact extends Origin {
  kind: 'run';
  /** The program's bare name, then its arguments. */
  words: string[];
  /** The program as typed, if that is a path outside the system's folders. */
  localPath?: string;
  /** Where each word stands in the text it was parsed from. */
  spans?: readonly { pos: number; end: number }[];
}

export interface AgentFact extends Origin {
  kind: 'agent';
  type: string;
  name: string | undefined;
}

export interface UnknownFact extends Origin {
  kind: 'unknown';
  /** A sentence that says what could not be shown to be a read. */
  reason: string;
  unparsed?: boolean;
}

export type Fact =
  FileFact | SqlFact | ConnectionFact | GitFact | PackageFact | InfraFact | RunFact | AgentFact | UnknownFact;

export function unknown(reason: string): UnknownFact {
  return { kind: 'unknown', reason };
}

export function file(access: FileFact['access'], path: string, details?: Partial<FileFact>): FileFact {
  return { kind: 'file', access, path, ...details };
}

export function infra(action: InfraFact['action']): InfraFact {
  return { kind: 'infra', action };
}

export function isChange(fact: Fact): fact is FileFact {
  return fact.kind === 'file' && (fact.access === 'write' || fact.access === 'delete' || fact.access === 'mode');
}

/** The path as written, and where its symlinks lead. */
export function pathsOf(fact: FileFact): string[] {
  return fact.real ? [fact.path, fact.real] : [fact.path];
}
