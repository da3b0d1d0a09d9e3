import { devNull } from 'node:os';
import { execa } from 'execa';
import which from 'which';
import { UserError } from '../../hooks/model/user-error.ts';
import { printable, redact } from '../../hooks/report/redact.ts';
import { parseDatabaseUrl } from '../../scripts/db/database-url.ts';
import { withMysqlClient } from '../../scripts/db/mysql-login.ts';
import type { Connection } from './connection.ts';
import { connectionString } from './psql-login.ts';

export const fileClients = { sqlite: 'sqlite3', duckdb: 'duckdb' } as const;

/** Each flag alone lets writes through: `-readonly` those to other files, `-safe` those to the database. */
export const readOnlyFlags = ['-readonly', '-safe'];

const timeoutSeconds = 120;

interface Invocation {
  program: string;
  args: string[];
  env?: NodeJS.ProcessEnv;
}

/**
 * Runs SQL through the user's own client, without its start-up file, and returns the bare output.
 * With `keepGoing`, a SQLite statement that fails gives no rows instead of an error.
 */
export function query(connection: Connection, sql: string, keepGoing = false): Promise<string> {
  const { engine, target, source } = connection;
  const run = (invocation: Invocation): Promise<string> => runClient(invocation, sql, source, keepGoing);
  if (engine === 'mysql') {
    const flags = ['--batch', '--raw', '--skip-column-names', '--binary-mode'];
    return withMysqlClient(target, source, (client) => run({ ...client, args: [...client.args, ...flags] }));
  }
  if (engine === 'postgres') {
    const url = parseDatabaseUrl(target, source);
    const args = ['-XqAtw', '--set=ON_ERROR_STOP=1', `--dbname=${connectionString(url)}`];
    return run({ program: 'psql', args, env: url.password ? { PGPASSWORD: url.password } : {} });
  }
  const flags = ['-batch', '-init', devNull, '-list', '-noheader', ...(keepGoing ? [] : ['-bail'])];
  return run({ program: fileClients[engine], args: [...flags, ...readOnlyFlags, target] });
}

/** For SQL whose every row is one JSON array. */
export async function queryRows<Row extends unknown[]>(
  connection: Connection,
  sql: string,
  keepGoing = false,
): Promise<Row[]> {
  const lines = (await query(connection, sql, keepGoing)).split('\n');
  return lines.filter((line) => line.startsWith('[')).map((line) => JSON.parse(line) as Row);
}

async function runClient(
  { program, args, env }: Invocation,
  input: string,
  source: string,
  keepGoing: boolean,
): Promise<string> {
  if (!which.sync(program, { nothrow: true })) {
    throw new UserError(`${program} is not on PATH. Install it: hookrail reaches ${source} through your own client.`);
  }
  const result = await execa(program, args, { input, env, reject: false, timeout: timeoutSeconds * 1000 });
  if (!result.failed || (keepGoing && result.exitCode === 1)) return result.stdout;
  const cause = result.timedOut ? `no answer in ${timeoutSeconds} seconds` : result.stderr || result.shortMessage;
  throw new UserError(`Cannot query ${source}: ${printable(redact(`${cause}`.replace(/\s+/g, ' ').trim()))}`);
}
