import { type Fact, unknown } from '../../model/facts.ts';
import { fillHoles, hasHole, isKnown, startsWithHole } from '../../model/holes.ts';

/**
 * Flags by meaning, each a list of spellings. A spelling ends in `=` if it takes a value, `==` if it takes two, and
 * `=?` if it takes one only when attached. A long flag may have one dash, as `-init=`.
 */
export type FlagSpec<Name extends string> = Record<Name, string>;

export interface Syntax {
  /** The first operand ends the flags, as with wrappers and subcommands. */
  stopAtOperand?: boolean;
  /** A long flag may be cut to a prefix, as with getopt_long. */
  abbreviates?: boolean;
  /** No clusters: `-abc` is one flag, and `--abc` is the same one. */
  singleDash?: boolean;
}

export interface Args<Name extends string> {
  /** The known flags, in order. */
  flags: { name: Name; spelling: string; value: string }[];
  /** As if no unknown flag took a value. */
  operands: string[];
  /** As if every unknown flag took one. */
  sureOperands: string[];
  /** How many operands came before `--`, if there was one. */
  dashes?: number;
  /** A fact for each flag outside the spec, and each word that may turn out to be one. */
  unknown: Fact[];
  has(name: Name): boolean;
  value(name: Name): string | undefined;
  values(name: Name): string[];
}

type Arity = '' | '=' | '==' | '=?';

const tables = new Map<string, Map<string, Arity>>();

function tableOf(spellings: string): Map<string, Arity> {
  let table = tables.get(spellings);
  if (!table) {
    table = new Map();
    for (const entry of spellings.replaceAll('\n', '').split(' ')) {
      const end = entry.includes('=') ? entry.indexOf('=') : entry.length;
      table.set(entry.slice(0, end), entry.slice(end) as Arity);
    }
    tables.set(spellings, table);
  }
  return table;
}

interface Flag<Name> {
  name: Name;
  spelling: string;
  arity: Arity;
}

function lookUp<Name extends string>(
  spec: FlagSpec<Name>,
  typed: string,
  abbreviates: boolean,
): Flag<Name> | undefined {
  const prefixed: Flag<Name>[] = [];
  for (const name in spec) {
    const table = tableOf(spec[name]);
    const arity = table.get(typed);
    if (arity !== undefined) return { name, spelling: typed, arity };
    if (!abbreviates) continue;
    for (const [spelling, each] of table)
      if (spelling.startsWith(typed)) prefixed.push({ name, spelling, arity: each });
  }
  return prefixed.length === 1 ? prefixed[0] : undefined;
}

/** One flag by its exact spelling, for a program whose grammar is not flags and operands. */
export function flagNamed<Name extends string>(word: string, spec: FlagSpec<Name>): Flag<Name> | undefined {
  return lookUp(spec, word, false);
}

export function readArgs<Name extends string>(words: string[], spec: FlagSpec<Name>, syntax: Syntax = {}): Args<Name> {
  const values = (name: Name): string[] => args.flags.filter((flag) => flag.name === name).map((flag) => flag.value);
  const args: Args<Name> = {
    flags: [],
    operands: [],
    sureOperands: [],
    unknown: [],
    has: (name) => args.flags.some((flag) => flag.name === name),
    value: (name) => values(name).at(-1),
    values,
  };
  let index = 0;
  /** The index of the word that follows the last unknown flag. */
  let maybeValue = -1;
  const doubt = (word: string): void =>
    void args.unknown.push(
      unknown(`${word} ${isKnown(word) ? 'is not known to be harmless here' : 'cannot be determined before it runs'}.`),
    );
  const take = (flag: Flag<Name>, attached: string | undefined): void => {
    let value = attached ?? (flag.arity === '=' || flag.arity === '==' ? words[index++] : undefined) ?? '';
    if (flag.arity === '==') value = words[index++] ?? '';
    if (hasHole(value, 'loose')) doubt(value);
    args.flags.push({ name: flag.name, spelling: flag.spelling, value });
  };
  while (index < words.length) {
    const word = words[index++] ?? '';
    if (word === '--') {
      args.dashes = args.operands.length;
      break;
    }
    if (word[0] !== '-' || word === '-') {
      const isFlagIfEmpty = startsWithHole(word, 'inherited') && fillHoles(word, '')[0] === '-';
      if (startsWithHole(word, 'computed', 'downloaded') || hasHole(word, 'loose') || isFlagIfEmpty) doubt(word);
      args.operands.push(word);
      if (index - 1 !== maybeValue) args.sureOperands.push(word);
      if (syntax.stopAtOperand) break;
    } else if (word[1] === '-' || syntax.singleDash) {
      const equals = word.indexOf('=');
      const typed = (equals < 0 ? word : word.slice(0, equals)).slice(syntax.singleDash && word[1] === '-' ? 1 : 0);
      const flag = lookUp(spec, typed, !!syntax.abbreviates);
      if (flag) take(flag, equals < 0 ? undefined : word.slice(equals + 1));
      else doubt(typed);
      if (!flag && equals < 0) maybeValue = index;
    } else {
      for (let at = 1; at < word.length; at++) {
        const flag = lookUp(spec, `-${word[at]}`, false);
        if (flag) take(flag, (flag.arity && word.slice(at + 1)) || undefined);
        else if (args.unknown.length === 0) doubt(word);
        if (!flag && at === word.length - 1) maybeValue = index;
        if (flag?.arity) break;
      }
    }
  }
  args.operands = args.operands.concat(words.slice(index));
  args.sureOperands = args.sureOperands.concat(words.slice(index));
  return args;
}

const mostTails = 12;

/** Each way that the words can go on after the leading flags, since an unknown flag may or may not take a value. */
export function tailsOf(words: string[], spec: FlagSpec<string>, syntax?: Syntax): string[][] {
  const tails: string[][] = [];
  for (let rest = words; ; ) {
    const { operands, sureOperands } = readArgs(rest, spec, { ...syntax, stopAtOperand: true });
    if (operands.length === sureOperands.length) return [...tails, operands];
    if (tails.length < mostTails) tails.push(operands);
    rest = sureOperands;
  }
}

/** Splits a cluster whose letters take their values from the words after it: `xfC a b` is `-x -f a -C b`. */
export function unclustered(letters: string, following: string[], spec: FlagSpec<string>): string[] {
  const rest = [...following];
  const flags = [...letters].flatMap((letter) => {
    const takesValue = flagNamed(`-${letter}`, spec)?.arity === '=';
    return [`-${letter}`, ...(takesValue ? rest.splice(0, 1) : [])];
  });
  return [...flags, ...rest];
}

/** A switch is on unless its attached value says otherwise, as in `--force=false` and `--dry-run=none`. */
export function isOn(value: string): boolean {
  return value !== 'false' && value !== 'none';
}

/** Spells flags that all take a value. */
export function takingValues(flags: string): string {
  return `${flags.replaceAll(' ', '= ')}=`;
}

/** Splits leading `NAME=value` words from the command that follows them. */
export function splitAssignments(words: string[]): { env: string[]; words: string[] } {
  const first = words.findIndex((word) => !/^[A-Za-z_]\w*=/.test(word));
  return first < 0 ? { env: words, words: [] } : { env: words.slice(0, first), words: words.slice(first) };
}

export function asksForHelp(words: string[]): boolean {
  const end = words.indexOf('--');
  return (
    (end < 0 ? words : words.slice(0, end)).includes('--help') || words.at(-1) === '-h' || words.at(-1) === '-help'
  );
}
