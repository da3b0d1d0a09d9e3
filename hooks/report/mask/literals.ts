import { formatHits, type Hit } from './formats.ts';
import { isGuessable } from './guessable.ts';
import { meaningOf } from './names.ts';
import { looksRandom } from './randomness.ts';

export type Literal = Pick<Hit, 'source' | 'value'>;

/** `NAME=value`, `"name": "value"` or `Bearer value`. Without a digit, a value is likely to be code. */
const named =
  /(?<![\w-])([\w-]{3,80})(?:["']? ?[=:] ?["']?|(?<=Bearer) )(?=[\w+/.~-]*\d)([\w+/.~-]{20,}=*)(?![\w+/.~([-])/g;

/** A `token` may be a contract on a blockchain, whose address is public. */
const address = /^0x[\da-f]{40}$/i;

const isGenerated = (value: string): boolean => looksRandom(value) && !isGuessable(value) && !address.test(value);

/** The credentials that a text spells out, going by their form or by the name before them. */
export function literalsIn(text: string): Literal[] {
  const byName = [...text.matchAll(named)].flatMap(({ 1: name = '', 2: value = '' }) =>
    meaningOf(name) === 'secret' && isGenerated(value)
      ? { source: name === 'Bearer' ? 'bearer token' : name, value }
      : [],
  );
  return [...formatHits(text).filter(({ value }) => looksRandom(value)), ...byName];
}
