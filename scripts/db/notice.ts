import type { Analyst } from '../../hooks/config/schema.ts';
import { quoteWord } from '../../hooks/model/quote.ts';
import { join, resolve } from '../../hooks/paths/paths.ts';
import { announcement } from '../claude/handlers.ts';
import type { Site } from '../site/site.ts';

/** What an analyst is told as it starts: that it is guarded, and how to connect. */
export function noticeFor(name: string, { exportDir }: Analyst, site: Site): string {
  return [
    `${announcement}: it holds this agent to reading.`,
    `Connect with: node ${quoteWord(join(site.guardDir, 'query.cjs'))} ${quoteWord(name)}`,
    ...(exportDir ? [`New result files may go in ${resolve(site.root, exportDir)}.`] : []),
  ].join('\n');
}
