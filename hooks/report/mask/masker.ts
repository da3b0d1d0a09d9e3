import { placeholder } from '../../model/secrets.ts';
import { formatHits, type Hit } from './formats.ts';
import type { Known } from './known.ts';
import { knownHits, replaceHits } from './search.ts';

/** What a project's output is searched for. */
export interface Watchlist {
  known: Known[];
  /** Example files and lifted values. A format that stands in here is shown. */
  open: string;
}

/** Known values come first, since their placeholders say more. */
export function hitsIn(text: string, { known, open }: Watchlist): Hit[] {
  return [...knownHits(text, known), ...formatHits(text).filter(({ value }) => !open.includes(value))];
}

/** Changes each string in a tool's result. Pictures and documents stay as they are. */
export function mapText<Value>(value: Value, change: (text: string) => string): Value {
  if (typeof value === 'string') return change(value) as Value;
  if (Array.isArray(value)) return value.map((item) => mapText(item, change)) as Value;
  const isMedia =
    typeof value === 'object' && value && 'type' in value && /^(?:image|audio|document|pdf)$/.test(`${value.type}`);
  if (typeof value !== 'object' || !value || isMedia) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapText(item, change)])) as Value;
}

/** All the strings in it, a line break between them. */
export function textIn(value: unknown): string {
  const texts: string[] = [];
  mapText(value, (text) => {
    texts.push(text);
    return text;
  });
  return texts.join('\n');
}

export interface Findings {
  /** The secrets in the result, each once. */
  values: string[];
  /** The result with placeholders, except for the values that turn out to be public. Undefined if nothing is hidden. */
  masked(isPublic: (value: string) => boolean): unknown;
}

/** Two steps, because only git can say which values are committed, and the mod has to wait for it. */
export function findIn(result: unknown, watchlist: Watchlist): Findings {
  const found = new Map<string, Hit[]>();
  mapText(result, (text) => {
    if (!found.has(text)) found.set(text, hitsIn(text, watchlist));
    return text;
  });
  const values = [...new Set([...found.values()].flat().map(({ value }) => value))];
  return {
    values,
    masked(isPublic) {
      const hidden = new Set(values.filter((value) => !isPublic(value)));
      const hitsOf = (text: string): Hit[] => found.get(text)?.filter(({ value }) => hidden.has(value)) ?? [];
      return hidden.size > 0
        ? mapText(result, (text) => replaceHits(text, hitsOf(text), ({ source }) => placeholder(source)))
        : undefined;
    },
  };
}
