import { defaultAnalyst } from '../../config/analysts.ts';
import type { Analyst, Context } from '../../config/schema.ts';
import { quoteWord } from '../../model/quote.ts';

export interface AnalystContext extends Context {
  analyst: Analyst;
}

/** How this analyst runs `hookrail query`. */
export function queryCommand({ analyst, config, place }: AnalystContext): string {
  const [name = defaultAnalyst] = Object.entries(config.analysts ?? {}).find(([, each]) => each === analyst) ?? [];
  return `node ${quoteWord(`${place.guardDir}/query.cjs`)} ${quoteWord(name)}`;
}
