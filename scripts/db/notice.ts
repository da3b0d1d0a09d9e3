import type { HeldAgent } from '../../hooks/config/held-agents.ts';
import { quoteWord } from '../../hooks/model/quote.ts';
import { join, resolve } from '../../hooks/paths/paths.ts';
import { announcement } from '../claude/handlers.ts';
import type { Site } from '../site/site.ts';

/** What a held agent is told as it starts: that it is guarded, how to run SQL, and what else it may do. */
export function noticeFor({ name, analyst, allow }: HeldAgent, site: Site): string {
  const query = `node ${quoteWord(join(site.guardDir, 'query.cjs'))}`;
  return [
    `${announcement}: it holds this agent to reading.`,
    analyst
      ? `Connect with: ${query} ${quoteWord(name)}`
      : `To read the project's database, give SQL on standard input to: ${query}`,
    ...(analyst?.exportDir ? [`New result files may go in ${resolve(site.root, analyst.exportDir)}.`] : []),
    ...(allow.length > 0 ? [`Besides reads, you may use: ${allow.join(', ')}.`] : []),
  ].join('\n');
}
