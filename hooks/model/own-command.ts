import type { Place } from './host.ts';
import { quoteWord } from './quote.ts';

/** The command that really runs hookrail here, from any folder. It has `log`, `undo`, `explain`, `query` and `self-test`. */
export function hookrailCommand({ guardDir }: Pick<Place, 'guardDir'>): string {
  return `node ${quoteWord(`${guardDir}/cli.cjs`)}`;
}
