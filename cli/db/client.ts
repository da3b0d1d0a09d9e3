import type { Engine } from '../../hooks/model/engines.ts';
import { UserError } from '../../hooks/model/user-error.ts';
import { startClient } from '../../scripts/db/login/client-process.ts';
import { loginTo } from '../../scripts/db/login/login.ts';
import type { Target } from './connection.ts';

const timeoutSeconds = 120;

const bareOutput: Record<Engine, string[]> = {
  postgres: ['-At'],
  mysql: ['--batch', '--raw', '--skip-column-names'],
  sqlite: ['-list', '-noheader'],
  duckdb: ['-list', '-noheader'],
};

/**
 * Runs our own catalog SQL, outside the held session since that would hide the login's settings, and returns the bare
 * output. With `keepGoing`, a SQLite statement that fails gives no rows instead of an error.
 */
export async function query(target: Target, sql: string, keepGoing = false): Promise<string> {
  const login = loginTo(target);
  const args = [...login.args, ...bareOutput[target.engine]];
  let output = '';
  let cause: string | undefined;
  const client = startClient({ ...login, args }, target.root);
  client.send(keepGoing ? `.bail off\n${sql}` : sql, (text) => {
    output += text;
  });
  const timer = setTimeout(() => {
    cause = `no answer in ${timeoutSeconds} seconds`;
    client.stop();
  }, timeoutSeconds * 1000);
  const error = await client.ended.finally(() => clearTimeout(timer));
  if (!keepGoing) cause ??= error;
  if (cause) throw new UserError(`Cannot query ${target.source}: ${cause}`);
  return output.trimEnd();
}

/** For SQL whose every row is one JSON array. */
export async function queryRows<Row extends unknown[]>(target: Target, sql: string, keepGoing = false): Promise<Row[]> {
  const lines = (await query(target, sql, keepGoing)).split('\n');
  return lines.filter((line) => line.startsWith('[')).map((line) => JSON.parse(line) as Row);
}
