import type { Secrets } from '../../hooks/model/secrets.ts';
import { literalsIn } from '../../hooks/report/mask/literals.ts';
import type { Watchlist } from '../../hooks/report/mask/masker.ts';
import { leftToNode } from '../lane/budget.ts';
import { knownIn, withoutKnown } from './queries.ts';

let latest: Watchlist | undefined;

/** The mod's masker keeps this up to date, at each prompt and after each call. */
export function shareWithLane(watchlist: Watchlist | undefined): void {
  latest = watchlist;
}

/** It can tell that a call holds no known value. Whatever needs git or the config is left to Node. */
export const laneSecrets: Secrets = {
  sourcesIn: (text, variables) => (knownIn(text, variables, latest ?? leftToNode()).length > 0 ? leftToNode() : []),
  literalsIn: (text) => (literalsIn(text).length > 0 ? leftToNode() : []),
  without: (text, mark) => withoutKnown(text, mark, latest ?? leftToNode()),
  shownLines: leftToNode,
  isIgnored: leftToNode,
};
