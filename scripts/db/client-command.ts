import type { Analyst } from '../../hooks/config/schema.ts';
import { quoteWord } from '../../hooks/model/quote.ts';
import { join, resolve } from '../../hooks/paths/paths.ts';
import type { Site } from '../site/site.ts';

/** How an analyst reaches its own connection. Its SQL follows on standard input. */
export function clientCommand({ engine, urlEnv, file }: Analyst, site: Site): string | undefined {
  if (file) {
    const path = quoteWord(resolve(site.root, file));
    return engine === 'duckdb' ? `duckdb -readonly ${path}` : `sqlite3 -readonly -safe -bail -header ${path}`;
  }
  if (!urlEnv) return undefined;
  if (engine === 'mysql') return `node ${quoteWord(join(site.guardDir, 'mysql-url.cjs'))} ${urlEnv} --table`;
  // No PGOPTIONS here: PgBouncer refuses a connection that carries it.
  return `psql "\${${urlEnv}:?}" -X -v ON_ERROR_STOP=1`;
}
