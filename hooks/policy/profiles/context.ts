import { defaultAnalyst } from '../../config/analysts.ts';
import type { Analyst, Context } from '../../config/schema.ts';
import type { Fact } from '../../model/facts.ts';
import { quoteWord } from '../../model/quote.ts';
import { matchesCommand } from '../command-match.ts';

export interface AnalystContext extends Context {
  /** An agent that is no analyst runs SQL as one with the default settings. */
  analyst: Analyst;
  /** An analyst keeps to its database. Any other held agent may look at any file, cluster, cloud or forge. */
  mayLookAnywhere?: boolean;
  allow?: string[];
}

/** Whether a fact comes from one of these commands, run on this machine. What the shell does around it does not. */
export function isAllowed(fact: Fact, allow: string[] = []): boolean {
  const isListed = fact.kind === 'run' && !fact.remote && allow.some((each) => matchesCommand(fact, each, 'exactly'));
  return isListed || (!!fact.command && isAllowed(fact.command, allow));
}

/** How this analyst runs `hookrail query`. */
export function queryCommand({ analyst, config, place }: AnalystContext): string {
  const [name = defaultAnalyst] = Object.entries(config.analysts ?? {}).find(([, each]) => each === analyst) ?? [];
  return `node ${quoteWord(`${place.guardDir}/query.cjs`)} ${quoteWord(name)}`;
}
