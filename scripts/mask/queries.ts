import type { Known } from '../../hooks/report/mask/known.ts';
import type { Watchlist } from '../../hooks/report/mask/masker.ts';
import { knownHits, replaceHits } from '../../hooks/report/mask/search.ts';

// What the judge and the log ask of the known values, under Node and in the mod alike.

export function knownIn(text: string, variables: string[], { known }: Watchlist): Known[] {
  return known.filter(({ name, value }) => text.includes(value) || variables.includes(name));
}

export function withoutKnown(text: string, mark: string, { known }: Watchlist): string {
  return replaceHits(text, knownHits(text, known), () => mark);
}
