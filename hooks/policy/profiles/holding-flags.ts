import { directHoldFor } from '../../describe/sql/hold.ts';
import type { Fact } from '../../model/facts.ts';
import type { RunFact } from '../../model/origin.ts';
import { quoteWord } from '../../model/quote.ts';
import type { ConnectionFact } from '../../model/sql-facts.ts';

/** A shell command, and what it does. */
interface Reading {
  text: string;
  facts: Fact[];
}

/** One run of a database client. */
interface Client {
  fact: ConnectionFact;
  run: RunFact;
  /** The flags that would hold it, and after how many arguments they can stand. */
  flags: string[];
  places: number[];
  isHeld: boolean;
}

interface Insertion {
  at: number;
  text: string;
}

/**
 * The command with flags added that hold each client, or the first client that cannot be held. Where they go is only
 * guessed. A guess counts once the new text has been described again, and differs in nothing but those flags.
 */
export function withHoldingFlags(
  typed: Reading,
  timeoutSeconds: number,
  describe: (text: string) => Fact[],
): { text: string; unheld?: ConnectionFact } {
  const clientsOf = ({ facts }: Reading): Client[] => facts.flatMap((fact) => clientOf(fact, timeoutSeconds) ?? []);
  const originals = clientsOf(typed);
  const improves = (next: Reading, unheld: number): boolean => {
    const clients = clientsOf(next);
    return (
      clients.filter(({ isHeld }) => !isHeld).length < unheld &&
      effectsOf(next) === effectsOf(typed) &&
      originals.every((original, index) => onlyGainedFlags(original, clients[index]))
    );
  };
  let current = typed;
  for (let unheld = originals.filter(({ isHeld }) => !isHeld); unheld[0]; ) {
    const { text } = current;
    const allAtOnce = unheld.flatMap((client) => atTypedWords(client).slice(0, 1));
    const guesses = [allAtOnce, ...[...atTypedWords(unheld[0]), ...inStrings(unheld[0], text)].map((each) => [each])];
    const next = firstOf(guesses, (insertions) => {
      const guess = inserted(text, insertions);
      const reading = { text: guess, facts: describe(guess) };
      return improves(reading, unheld.length) ? reading : undefined;
    });
    if (!next) return { text: typed.text, unheld: unheld[0].fact };
    current = next;
    unheld = clientsOf(next).filter(({ isHeld }) => !isHeld);
  }
  return { text: current.text };
}

function clientOf(fact: Fact, timeoutSeconds: number): Client | undefined {
  if (fact.kind !== 'connection' || !fact.hold || !fact.engine || !fact.command) return undefined;
  const { needs, places, seconds = Number.POSITIVE_INFINITY } = fact.hold;
  const flags = directHoldFor(fact.engine, { ...needs, timeoutSeconds });
  return { fact, run: fact.command, flags, places, isHeld: seconds <= timeoutSeconds + rounding };
}

/** SQLite's limit is rounded up to its next check, a few milliseconds on. */
const rounding = 0.005;

function firstOf<Item, Result>(items: Item[], attempt: (item: Item) => Result | undefined): Result | undefined {
  for (const item of items) {
    const result = attempt(item);
    if (result) return result;
  }
  return undefined;
}

/** What a command does, apart from its arguments. A set, since the flags can make the shell read it a second time. */
function effectsOf({ facts }: Reading): string {
  const summaries = facts.map((fact) => {
    if (fact.kind === 'run') return fact.words[0];
    if (fact.kind === 'sql') return fact.statement;
    return fact.kind === 'file' ? fact.access + fact.path : fact.kind;
  });
  return JSON.stringify([...new Set(summaries)]);
}

function onlyGainedFlags({ run, flags, places }: Client, now: Client | undefined): boolean {
  const allowed = [run.words, ...places.map((place) => run.words.toSpliced(place + 1, 0, ...flags))];
  return allowed.some((words) => JSON.stringify(words) === JSON.stringify(now?.run.words));
}

/** The command that was typed, which is the client or ends by launching it. */
function outermost(run: RunFact): RunFact {
  return run.command ? outermost(run.command) : run;
}

const asWords = (words: string[]): string => words.map((word) => ` ${quoteWord(word)}`).join('');

/** A launcher's last words are the client's, so places are counted from the end. An expansion can upset the count. */
function atTypedWords({ run, flags, places }: Client): Insertion[] {
  const { spans = [] } = outermost(run);
  const isInString = run.command && run.source !== outermost(run).source;
  const counted = isInString ? [] : places.map((place) => spans.at(place - run.words.length));
  const name = run.command ? [] : [spans[0]];
  return [...counted, ...name].flatMap((span) => (span ? [{ at: span.end, text: asWords(flags) }] : []));
}

const mostMentions = 4;

/** After the client's name further on in the text, escaped for each kind of quotes that may be open there. */
function inStrings({ run, flags }: Client, text: string): Insertion[] {
  const words = asWords(flags);
  const spellings = [
    words.replaceAll("'", `'\\''`),
    words.replace(/["$`\\]/g, '\\$&'),
    words,
    // ssh joins its words, and a shell splits them again.
    asWords(flags.map(quoteWord)),
  ];
  const start = outermost(run).spans?.[0]?.pos ?? 0;
  const ends = [...text.matchAll(new RegExp(`\\b${run.words[0]}(?![\\w./=-])`, 'g'))]
    .map((match) => match.index + match[0].length)
    .filter((end) => !spellings.some((spelling) => text.startsWith(spelling, end)));
  // A function's body, or a variable that names the client, comes before the command that uses it.
  const nearest = [...ends.filter((end) => end > start), ...ends.filter((end) => end <= start).reverse()];
  return nearest.slice(0, mostMentions).flatMap((at) => spellings.map((spelling) => ({ at, text: spelling })));
}

/** A loop's client runs many times, but is typed once. */
function inserted(text: string, insertions: Insertion[]): string {
  return [...new Map(insertions.map((each) => [each.at, each.text]))]
    .sort(([left], [right]) => right - left)
    .reduce((result, [at, addition]) => result.slice(0, at) + addition + result.slice(at), text);
}
