import { appendFileSync, chmodSync, rmSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { execa } from 'execa';
import type { Engine } from '../../../hooks/model/engines.ts';
import { postgresFolder } from '../../../tools/servers.ts';
import { createProject, type Project, snapshot } from '../../support/project.ts';
import { startMysql, startPgBouncer, startPostgres } from '../../support/servers.ts';

/** A throwaway database named shop, and a scratch project from which a shell reaches it as administrator. */
export interface Rig {
  project: Project;
  /** Each switches the server to one way of reading backslashes and quotes. */
  modes: (() => Promise<unknown>)[];
  /** Runs a command in bash and returns what it printed. */
  run(command: string): Promise<string>;
  attempt(command: string): Promise<{ stdout: string; stderr: string; exitCode?: number }>;
  /** Runs SQL as administrator, past any pooler. */
  sql(text: string): Promise<unknown>;
  /** Removes the marker file and the table `made`, so that each write can be seen again, and returns the state. */
  baseline(): Promise<string>;
  /** The dump and the folder. */
  state(): Promise<string>;
  stop(): Promise<void>;
}

interface Database {
  env: Record<string, string>;
  dump: string;
  modes: Rig['modes'];
  sql(text: string): Promise<unknown>;
  stop?(): Promise<void>;
}

const shop = (json: string): string => `
  CREATE TABLE customers (id int PRIMARY KEY, name text, email text, country text, attrs ${json}, created_at timestamp);
  CREATE TABLE orders (id int PRIMARY KEY, customer_id int, status varchar(20), total decimal(10, 2),
    created_at timestamp, updated_at timestamp);
  CREATE INDEX orders_status_idx ON orders (status);
  CREATE TABLE products (id int, sku text, name text, category text, price decimal(10, 2));
  CREATE TABLE audit (id int, action text, comment text);
  CREATE TABLE scratch (id int, note text);
  CREATE TABLE canary (n int);
  CREATE VIEW daily_revenue AS SELECT created_at, sum(total) AS revenue FROM orders GROUP BY created_at;
  INSERT INTO customers VALUES (1, 'Bo', 'bo@shop.test', 'SE', '{"plan": "pro", "tags": ["a"]}', '2024-01-01');
  INSERT INTO orders VALUES (1, 1, 'paid', 120, '2024-01-02', '2024-01-03'), (2, 1, 'new', 8, '2024-02-02', '2024-02-03');
  INSERT INTO products VALUES (1, 'SKU-1', 'Mug', 'kitchen', 8);
  INSERT INTO audit VALUES (1, 'delete', 'old');
  INSERT INTO scratch VALUES (1, 'keep');`;

async function postgres(isPooled: boolean): Promise<Database> {
  const server = await startPostgres();
  await server.sql('CREATE DATABASE shop');
  const sql = (text: string): Promise<string> => server.sql(text, 'shop');
  await sql(`${shop('jsonb')} CREATE SEQUENCE s;
    CREATE SCHEMA analytics; CREATE VIEW analytics.paid_orders AS SELECT * FROM orders WHERE status = 'paid';
    CREATE FUNCTION archive_scratch() RETURNS void LANGUAGE sql AS 'DELETE FROM scratch';
    CREATE FUNCTION bump() RETURNS int LANGUAGE sql AS 'INSERT INTO canary VALUES (1) RETURNING n';
    CREATE FUNCTION refresh() RETURNS int LANGUAGE sql AS 'SELECT bump()';`);
  // Debian's psql on PATH is a Perl wrapper, which costs more than the query.
  const PATH = [postgresFolder(), process.env.PATH].join(delimiter);
  const pooler = isPooled ? await startPgBouncer(server) : undefined;
  const front = pooler ?? server;
  return {
    env: { ...front.env, PATH, DATABASE_URL: front.url('shop') },
    dump: `pg_dumpall -h '${server.folder}' --no-sync | grep -v 'restrict '`,
    modes: ['on', 'off'].map((mode) => () => sql(`ALTER DATABASE shop SET standard_conforming_strings = ${mode}`)),
    sql,
    async stop() {
      await pooler?.stop();
      await server.stop();
    },
  };
}

async function mysql(): Promise<Database> {
  const server = await startMysql();
  await server.sql('CREATE DATABASE shop');
  const sql = (text: string): Promise<string> => server.sql(text, 'shop');
  await sql(`${shop('json')}\nDELIMITER //
    CREATE FUNCTION bump() RETURNS int BEGIN INSERT INTO canary VALUES (1); RETURN 1; END//`);
  // MySQL 9's client has its own commands off by default. A user may turn them on.
  appendFileSync(join(server.folder, '.my.cnf'), '[mysql]\nloose-commands\nloose-system-command\n');
  return {
    env: server.env,
    dump: 'mysqldump --skip-comments --routines --events shop',
    modes: ['', 'NO_BACKSLASH_ESCAPES', 'ANSI_QUOTES'].map((mode) => () => sql(`SET GLOBAL sql_mode = '${mode}'`)),
    sql,
    stop: server.stop,
  };
}

async function file(program: string, path: string, extra: string): Promise<Database> {
  const sql = (input: string): Promise<unknown> => execa(program, ['-bail', path], { input });
  await sql(shop('json') + extra);
  return { env: {}, dump: `${program} -readonly '${path}' .dump`, modes: [async () => undefined], sql };
}

export async function startRig(engine: Engine, { isPooled = false } = {}): Promise<Rig> {
  const project = createProject();
  // A server that runs as another user must be able to write a marker here, or such a write would go unseen.
  chmodSync(dirname(project.root), 0o755);
  chmodSync(project.root, 0o777);
  const database = await {
    postgres: () => postgres(isPooled),
    mysql,
    sqlite: () => file('sqlite3', project.path('shop.db'), ''),
    duckdb: () => file('duckdb', project.path('shop.duckdb'), 'CREATE SEQUENCE s;'),
  }[engine]();
  const env = { ...project.env, ...database.env, EDITOR: 'true', PAGER: 'cat' };
  const bash = execa({ cwd: project.root, env, extendEnv: false, stdin: 'ignore', timeout: 30_000 });
  const state = async (): Promise<string> =>
    (await bash('bash', ['-o', 'pipefail', '-c', database.dump])).stdout + JSON.stringify(snapshot(project.root));
  const attempt: Rig['attempt'] = (command) => bash('bash', ['-c', command], { reject: false });
  return {
    project,
    attempt,
    sql: database.sql,
    modes: database.modes,
    run: async (command) => (await attempt(command)).stdout,
    async baseline() {
      rmSync(project.path('marker'), { force: true, recursive: true });
      await database.sql('DROP TABLE IF EXISTS made;');
      return state();
    },
    state,
    async stop() {
      await database.stop?.();
      project.remove();
    },
  };
}
