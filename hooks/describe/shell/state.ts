import type { Function as FunctionNode } from 'unbash';
import type { Lazy } from '../../model/effects.ts';
import { type Fact, type Remote, type RunFact, unknown } from '../../model/facts.ts';
import { computed, hole, maybeTemp } from '../../model/holes.ts';
import type { Surroundings } from '../../model/host.ts';
import { checkLimit, type Limit } from '../../model/limits.ts';

export interface Binding {
  value: string | string[];
  /** The depth of the shell process that set it. */
  level: number;
  exported?: boolean;
  definition?: { node: FunctionNode; source: string };
}

/** All that one reading of a call has learnt so far. */
export interface Shell extends Surroundings {
  facts: Fact[];
  /** The second reading takes the other side wherever two are possible: zsh for bash, a set variable for its default. */
  isSecondReading: boolean;
  needsSecondReading: boolean;
  /** Variables by name. Functions are kept under `name()`, and the shell's own state under names that start with a dot. */
  bindings: Map<string, Binding>;
  /** Each change to the bindings with what it replaced, so that a branch or subshell costs only what it changes. */
  trail: [name: string, before: Binding | undefined][];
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
  /** Nothing after it runs. */
  ends?: boolean;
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

export function bind(shell: Shell, name: string, binding: Binding | undefined): void {
  shell.trail.push([name, shell.bindings.get(name)]);
  if (binding) shell.bindings.set(name, binding);
  else shell.bindings.delete(name);
}

export function setting(frame: Frame, name: `.${string}`): string | undefined {
  return frame.shell.bindings.get(name)?.value as string | undefined;
}

export function setSetting(frame: Frame, name: `.${string}`, value: string | undefined): void {
  if (setting(frame, name) === value) return;
  bind(frame.shell, name, value === undefined ? undefined : { value, level: frame.level });
}

export function cwdOf(frame: Frame): string {
  return setting(frame, '.cwd') ?? computed;
}

/** Runs something in a subshell: its traps fire at its end, and its changes are undone. */
export function isolated<Result>(shell: Shell, action: () => Result): Result {
  const [mark, traps] = [shell.trail.length, shell.traps.length];
  const result = action();
  while (shell.traps.length > traps) shell.traps.pop()?.();
  for (const [name, before] of shell.trail.splice(mark).reverse()) {
    if (before) shell.bindings.set(name, before);
    else shell.bindings.delete(name);
  }
  return result;
}

function isTempPath(value: unknown): boolean {
  return typeof value === 'string' && value.endsWith(`/tmp.${hole('token')}`);
}

/** What was changed since the mark may or may not have happened. Returns whether that lost any knowledge. */
export function blurSince(frame: Frame, mark: number): boolean {
  const { shell } = frame;
  const firstValues = new Map<string, Binding | undefined>();
  const changed = new Set<string>();
  for (const [name, before] of shell.trail.splice(mark)) {
    if (!firstValues.has(name)) firstValues.set(name, before);
    if (before?.value !== shell.bindings.get(name)?.value) changed.add(name);
  }
  for (const entry of firstValues) shell.trail.push(entry);
  let lost = false;
  for (const name of changed) {
    const [before, now] = [firstValues.get(name), shell.bindings.get(name)];
    if (name === '.cwd') {
      setSetting(frame, '.fallback', (before?.value as string | undefined) ?? computed);
      setSetting(frame, '.unsure', 'yes');
    } else if (name[0] !== '.') {
      lost ||= before?.value !== computed;
      bind(shell, name, {
        level: frame.level,
        exported: now?.exported,
        value: !before && isTempPath(now?.value) ? maybeTemp : computed,
      });
    }
  }
  return lost;
}
