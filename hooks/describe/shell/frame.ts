import type { Function as FunctionNode } from 'unbash';
import type { Lazy } from '../../model/effects.ts';
import { type Fact, unknown } from '../../model/facts.ts';
import type { Surroundings } from '../../model/host.ts';
import { checkLimit, type Limit } from '../../model/limits.ts';
import type { Remote, RunFact } from '../../model/origin.ts';

export interface Binding {
  value: string | string[];
  /** The depth of the shell process that set it. */
  level: number;
  exported?: boolean;
}

/** `unsure`: a branch may have defined or removed it. */
export type Definition = { node: FunctionNode; source: string; level: number } | 'unsure';

export interface Settings {
  cwd: string;
  /** Where the shell still is if the last `cd` failed. */
  fallback: string | undefined;
  /** Why `cwd` may be wrong: the folder does not exist, or the `cd` was in a branch. */
  unsure: 'missing' | 'branch' | undefined;
  /** The folders that `pushd` has left. */
  stack: string[];
  errexit: boolean;
  allexport: boolean;
}

export type Change =
  | { of: 'variable'; name: string; value: Binding | undefined }
  | { of: 'function'; name: string; value: Definition | undefined }
  | { [Name in keyof Settings]: { of: 'setting'; name: Name; value: Settings[Name] } }[keyof Settings];

/** All that one reading of a call has learnt so far. */
export interface Shell extends Surroundings {
  facts: Fact[];
  /** The second reading takes the other side wherever two are possible: zsh for bash, a set variable for its default. */
  isSecondReading: boolean;
  needsSecondReading: boolean;
  /** These three change only through trail.ts. */
  variables: Map<string, Binding>;
  functions: Map<string, Definition>;
  settings: Readonly<Settings>;
  trail: Change[];
  written: Map<string, Lazy>;
  madeFolders: Set<string>;
  madeLinks: Map<string, string>;
  /** Paths whose existence the call has tested. */
  tested: Set<string>;
  traps: (() => void)[];
  /** Counts `break`, `continue` and `return`, after which later assignments may not have happened. */
  jumps: number;
  spent: Partial<Record<Limit, number>>;
}

export interface Stream {
  text: Lazy;
  /** An earlier command may have consumed some of it. */
  used?: boolean;
  piped?: boolean;
  /** The facts of the pipeline's earlier stages, if they are few. */
  upstream?: Fact[];
}

/** Where in the call we are. */
export interface Frame {
  shell: Shell;
  /** The text that the nodes' positions refer to. */
  source: string;
  /** The simple command being read, for messages. */
  text: string;
  stdin: Stream;
  depth: number;
  level: number;
  /** Variables from below this level are on another machine. */
  floor: number;
  /** Undefined for the user's own shell, which may be bash or zsh. */
  dialect?: string;
  command?: RunFact;
  remote?: Remote;
  /** The files, scripts and functions being followed, so that one that calls itself is followed once. */
  following: string[];
  scripted?: boolean;
  /** Words that came from `folder/*`, each with its folder. */
  wholeFolders?: Map<string, string>;
  locals?: Map<string, Binding | undefined>;
}

export interface Outcome {
  /** Absent if nothing is printed. */
  output?: Lazy;
  /** Known only for a few built-ins. */
  succeeds?: boolean;
  /** Nothing after it runs, because of this. `jump` leaves several loops at once. */
  ends?: 'exit' | 'return' | 'break' | 'continue' | 'jump';
}

/** Returns undefined to leave the command to the program of the same name. */
export type Builtin = (frame: Frame, args: string[]) => Outcome | undefined;

export function emit(frame: Frame, fact: Fact): void {
  const { text: source, command, remote, scripted } = frame;
  frame.shell.facts.push({ source, command, remote, scripted, ...fact });
}

export function doubt(frame: Frame, reason: string): void {
  emit(frame, unknown(reason));
}

export function spend({ spent }: Shell, limit: Limit, amount = 1): void {
  spent[limit] = (spent[limit] ?? 0) + amount;
  checkLimit(limit, spent[limit]);
}

export function deeper(frame: Frame, changes?: Partial<Frame>): Frame {
  checkLimit('levels of nesting', frame.depth + 1);
  return { ...frame, ...changes, depth: frame.depth + 1 };
}

/** Asks for a second reading, and tells whether this is it. */
export function takesOtherSide(shell: Shell): boolean {
  shell.needsSecondReading = true;
  return shell.isSecondReading;
}

/** Call only where bash and zsh differ. */
export function isZsh(frame: Frame): boolean {
  return frame.dialect ? frame.dialect === 'zsh' : takesOtherSide(frame.shell);
}

/** Whether a script's outcome is the only one possible: nothing may have jumped away since, but what ends it. */
export function isSure({ shell, scripted }: Frame, jumps: number, { ends }: Outcome): boolean {
  const ownJumps = ends && ends !== 'exit' ? 1 : 0;
  return !!scripted && ends !== 'jump' && shell.jumps === jumps + ownJumps;
}

export function cwdOf(frame: Frame): string {
  return frame.shell.settings.cwd;
}
