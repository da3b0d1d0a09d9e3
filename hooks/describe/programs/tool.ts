import type { Effect } from '../../model/effects.ts';
import { type Args, type FlagSpec, readArgs, type Syntax, tailsOf } from './args.ts';
import { type Command, type Program, settled } from './program.ts';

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
 * Verbs and what they do. A key lists alternatives between `|`, and `*` in a word stands for any text. The longest
 * verb that fits is chosen, and the first among equals.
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
  words: string[];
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

const longestVerb = 8;

function fits(pattern: string | undefined, word: string): boolean {
  const star = pattern?.indexOf('*') ?? -1;
  if (!pattern || star < 0) return pattern === word;
  return word.startsWith(pattern.slice(0, star)) && word.endsWith(pattern.slice(star + 1));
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
    if (seen.has(at.args.length) || at.verb.length > longestVerb) return [];
    return readingsFrom(grammar, grammar.entries, 0, at, seen.add(at.args.length));
  };
  if (longer.length === 0) return stopHere();
  const branches = tailsOf(at.args, grammar.flags, grammar.syntax).map(([word, ...args]) => {
    const next = word === undefined ? [] : longer.filter(({ words }) => fits(words[depth], word));
    if (word === undefined || next.length === 0) return [];
    const leading = [...at.leading, ...at.args.slice(0, -args.length - 1)];
    return readingsFrom(grammar, next, depth + 1, { verb: [...at.verb, word], leading, args }, seen);
  });
  const isOpen = (readings: Reading[]): boolean => !readings.some(({ action }) => action);
  return [...branches.flat().filter(({ action }) => action), ...(branches.some(isOpen) ? stopHere() : [])];
}

function describe(command: Command, grammar: Grammar, start: Progress): Effect[] {
  const readings = readingsFrom(grammar, grammar.entries, 0, start, new Set());
  const effects = readings.map(({ action, ...at }) => {
    const read: Subcommand['read'] = (spec) =>
      readArgs([...at.leading, ...at.args], { ...spec, ...grammar.flags }, grammar.syntax);
    return action ? [settled(at.verb), ...action({ ...command, ...at, flags: grammar.flags, read })] : [];
  });
  // A command is a read only if no reading of it is anything else.
  const allInspect = effects.every((each) => each.some(({ kind }) => kind === 'inspect'));
  return effects.flat().filter(({ kind }) => allInspect || kind !== 'inspect');
}

/** A table as the action of a verb, for a group with flags of its own, such as `docker compose`. */
export function subcommands(
  table: Table,
  flags?: Partial<ToolFlags>,
  syntax?: Syntax,
): (command: Command & Partial<Progress>) => Effect[] {
  let grammar: Grammar | undefined;
  return (command) => {
    // Only the table of the tool that is called is ever taken apart.
    grammar ??= {
      entries: Object.entries(table).flatMap(([verbs, action]) =>
        verbs.split('|').map((verb) => ({ words: verb.trim().split(' '), action })),
      ),
      flags: { inert: '', dry: '', other: '', ...flags },
      syntax,
    };
    return describe(command, grammar, { verb: [], leading: [], ...command });
  };
}

export function tool(names: string, table: Table, flags?: Partial<ToolFlags>, syntax?: Syntax): Program {
  return { names, describe: subcommands(table, flags, syntax) };
}
