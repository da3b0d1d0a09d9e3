import type { Effect } from '../../model/effects.ts';
import type { Command, Program } from '../../model/host.ts';
import { type Args, type FlagSpec, readArgs, type Syntax, tailsOf } from './args.ts';
import { settled } from './program.ts';

/** A command whose `args` are what follows its verb. */
export interface Subcommand extends Command {
  /** The words that chose the action. */
  verb: string[];
  /** The flags, with their values, that came before the verb's last word. */
  leading: string[];
  flags: ToolFlags;
  /** Reads the flags on both sides of the verb, with the tool's own as a base. */
  read<Name extends string>(spec: FlagSpec<Name>): Args<Name | keyof ToolFlags>;
}

export type Action = (command: Subcommand) => Effect[];

/** In a table: this word is a group or a name, and the verb comes later. */
export const deeper = Symbol('deeper');

/**
 * Verbs and what they do. A key lists verbs between `|`. A word lists its aliases between commas, and may hold one `*`
 * for any text: `volume,vol rm,delete*`. The longest verb that fits is chosen, and the first among equals. The empty
 * key is for a command that has no listed verb.
 */
export type Table = Record<string, Action | typeof deeper>;

/** The flags that every verb takes, spelled as for `readArgs`. One that is missing is read both ways. */
export type ToolFlags = {
  /** With these, a read is still a read. */
  inert: string;
  /** With these, nothing is changed. */
  dry: string;
  other: string;
};

interface Entry {
  /** The spellings of each word. */
  words: string[][];
  action: Table[string];
}

interface Grammar {
  entries: Entry[];
  flags: ToolFlags;
  syntax?: Syntax;
}

/** How far one reading has come. */
type Progress = Pick<Subcommand, 'verb' | 'leading' | 'args'>;

interface Reading extends Progress {
  action?: Action;
}

/** How many words may come before a verb that lies deeper. */
const deepest = 100;

export function fits(spellings: string[] = [], word: string): boolean {
  return spellings.some((spelling) => {
    const star = spelling.indexOf('*');
    if (star < 0) return spelling === word;
    return word.startsWith(spelling.slice(0, star)) && word.endsWith(spelling.slice(star + 1));
  });
}

/**
 * Each way to go on from `at`, where `open` are the entries that fit the last `depth` words. `seen` keeps readings
 * that meet again from multiplying.
 */
function readingsFrom(grammar: Grammar, open: Entry[], depth: number, at: Progress, seen: Set<number>): Reading[] {
  const complete = open.find(({ words }) => words.length === depth)?.action;
  const longer = open.filter(({ words }) => words.length > depth);
  const stopHere = (): Reading[] => {
    if (complete !== deeper) return [{ ...at, action: complete }];
    if (seen.has(at.args.length) || at.verb.length + at.leading.length > deepest) return [];
    const verbs = grammar.entries.filter(({ words }) => words.length > 0);
    return readingsFrom(grammar, verbs, 0, at, seen.add(at.args.length));
  };
  if (longer.length === 0) return stopHere();
  const branches = tailsOf(at.args, grammar.flags, grammar.syntax).map(([word, ...args]) => {
    const next = word === undefined ? [] : longer.filter(({ words }) => fits(words[depth], word));
    if (word === undefined || next.length === 0) return [];
    const leading = [...at.leading, ...at.args.slice(0, -args.length - 1).filter((each) => each !== '--')];
    return readingsFrom(grammar, next, depth + 1, { verb: [...at.verb, word], leading, args }, seen);
  });
  const isOpen = (readings: Reading[]): boolean => !readings.some(({ action }) => action);
  return [...branches.flat().filter(({ action }) => action), ...(branches.some(isOpen) ? stopHere() : [])];
}

function effectsOf(command: Command, { flags, syntax }: Grammar, { action, ...at }: Reading): Effect[] {
  const read: Subcommand['read'] = (spec) => readArgs([...at.leading, ...at.args], { ...spec, ...flags }, syntax);
  return action ? [settled(at.verb), ...action({ ...command, ...at, flags, read })] : [];
}

function describe(command: Command, grammar: Grammar, start: Progress): Effect[] {
  const readings = readingsFrom(grammar, grammar.entries, 0, start, new Set());
  const isFirst = (reading: Reading, index: number): boolean =>
    index ===
    readings.findIndex(({ action, args }) => action === reading.action && args.length === reading.args.length);
  const effects = readings.filter(isFirst).map((reading) => effectsOf(command, grammar, reading));
  // A command is a read only if no reading of it is anything else.
  const allInspect = effects.every((each) => each.some(({ kind }) => kind === 'inspect'));
  return effects.flat().filter(({ kind }) => allInspect || kind !== 'inspect');
}

/** Taken apart on first use, so that only the tool that is called costs anything. */
function grammarOf(table: Table, flags?: Partial<ToolFlags>, syntax?: Syntax): () => Grammar {
  let grammar: Grammar | undefined;
  const wordsOf = (verb: string): string[][] =>
    verb.split(' ').flatMap((word) => (word.trim() ? [word.trim().split(',')] : []));
  return () => {
    grammar ??= {
      entries: Object.entries(table).flatMap(([verbs, action]) =>
        verbs.split('|').map((verb) => ({ words: wordsOf(verb), action })),
      ),
      flags: { inert: '', dry: '', other: '', ...flags },
      syntax,
    };
    return grammar;
  };
}

/** A table as the action of a verb, for a group with flags of its own, such as `docker compose`. */
export function subcommands(
  table: Table,
  flags?: Partial<ToolFlags>,
  syntax?: Syntax,
): (command: Command & Partial<Progress>) => Effect[] {
  const grammar = grammarOf(table, flags, syntax);
  return (command) => describe(command, grammar(), { verb: [], leading: [], ...command });
}

/** For any number of one-word tasks, as in `rake db:drop db:create`. Each is given all the arguments. */
export function eachTask(
  table: Record<string, Action>,
  flags?: Partial<ToolFlags>,
  syntax?: Syntax,
): (command: Command) => Effect[] {
  const grammar = grammarOf(table, flags, syntax);
  return (command) => {
    const { operands } = readArgs(command.args, grammar().flags, syntax);
    return grammar().entries.flatMap(({ words: [spellings], action }) => {
      const verb = operands.filter((task) => fits(spellings, task));
      if (verb.length === 0 || action === deeper) return [];
      return effectsOf(command, grammar(), { action, verb, leading: [], args: command.args });
    });
  };
}

export function tool(names: string, table: Table, flags?: Partial<ToolFlags>, syntax?: Syntax): Program {
  return { names, describe: subcommands(table, flags, syntax) };
}
