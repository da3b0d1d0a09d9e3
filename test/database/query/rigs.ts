import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, beforeAll } from 'vitest';
import type { Analyst } from '../../../hooks/config/schema.ts';
import { checkout, createProject, type Project, scratchProject } from '../../support/project.ts';
import { describeEngine, startMysql, startPgBouncer, startPostgres } from '../../support/servers.ts';

export const queryScript = join(checkout, 'dist/guard/query.cjs');
export const routes = ['postgres', 'pgbouncer', 'mysql', 'sqlite', 'duckdb'] as const;
export type Route = (typeof routes)[number];

/** A real database, and an administrator's way into it. */
interface Database {
  url: string;
  /** Runs SQL by the same route as the analyst, with nothing holding it. */
  sql(text: string): Promise<string>;
  /** Changes whenever data or schema does. */
  dump(): Promise<string>;
  /** How many statements with this word the server is running. */
  running(word: string): Promise<number>;
  stop(): Promise<void>;
}

async function startDatabase(route: Route): Promise<Database> {
  if (route === 'mysql') {
    const server = await startMysql();
    await server.sql('CREATE DATABASE shop CHARACTER SET utf8mb4');
    const list = (word: string): string =>
      `SELECT count(*) FROM information_schema.processlist WHERE info LIKE '%${word}%' AND id <> connection_id()`;
    return {
      url: server.url('shop'),
      sql: (text) => server.sql(text, 'shop'),
      dump: async () =>
        (await execa('mysqldump', ['--skip-comments', '--routines', 'shop'], { env: server.env })).stdout,
      running: async (word) => Number(await server.sql(list(word))),
      stop: server.stop,
    };
  }
  if (route === 'postgres' || route === 'pgbouncer') {
    const server = await startPostgres();
    const front = route === 'pgbouncer' ? await startPgBouncer(server) : server;
    const list = (word: string): string =>
      `SELECT count(*) FROM pg_stat_activity WHERE state = 'active' AND query LIKE '%${word}%' AND pid <> pg_backend_pid()`;
    return {
      url: front.url('postgres'),
      sql: front.sql,
      dump: async () =>
        (await execa('pg_dump', ['postgres'], { env: server.env })).stdout.replace(/^\\(un)?restrict .*/gm, ''),
      running: async (word) => Number(await server.sql(list(word))),
      stop: () => (front === server ? server.stop() : front.stop().then(server.stop)),
    };
  }
  const folder = createProject();
  const file = folder.path(`shop.${route}`);
  return {
    url: `${route}:///${file}`,
    sql: async (input) =>
      (await execa(route === 'sqlite' ? 'sqlite3' : 'duckdb', ['-bail', '-list', '-noheader', file], { input })).stdout,
    dump: async () => createHash('sha256').update(readFileSync(file)).digest('hex'),
    running: async () =>
      (await execa('ps', ['-eo', 'args'])).stdout.split('\n').filter((line) => line.includes(file)).length,
    stop: async () => folder.remove(),
  };
}

/** Starts the installed command as the plugin has it, for db-reader with these settings. */
export function startQuery(project: Project, input: string, settings: Analyst = {}, args: string[] = []) {
  project.write('../home/.claude/hookrail.json', JSON.stringify({ version: 1, analysts: { 'db-reader': settings } }));
  const options = { input, cwd: project.root, env: project.env, extendEnv: false, reject: false };
  return execa(process.execPath, [queryScript, ...args], options);
}

export interface Rig extends Omit<Database, 'url' | 'stop'> {
  /** A project that has the database in its .env. */
  project(): Project;
  query(input: string, settings?: Analyst): ReturnType<typeof startQuery>;
}

export function describeRoute(route: Route, title: string, schema: string, tests: (rig: Rig) => void): void {
  describeEngine(route, `${title}, on ${route}`, () => {
    let database: Database;
    beforeAll(async () => {
      database = await startDatabase(route);
      await database.sql(schema);
    });
    afterAll(() => database.stop());
    const project = (): Project => scratchProject({ '.env': `DATABASE_URL="${database.url}"\n` });
    tests({
      project,
      query: (input, settings) => startQuery(project(), input, settings),
      sql: (text) => database.sql(text),
      dump: () => database.dump(),
      running: (word) => database.running(word),
    });
  });
}

const digits = 'SELECT 0 AS d UNION ALL SELECT 1 UNION ALL SELECT 2 UNION ALL SELECT 3 UNION ALL SELECT 4';

/** Every engine takes this. It makes `numbers`, with 0 to 999. */
export const numbers = `
  CREATE TABLE digits AS ${digits};
  INSERT INTO digits SELECT d + 5 FROM digits;
  CREATE TABLE numbers AS SELECT a.d * 100 + b.d * 10 + c.d AS n FROM digits a, digits b, digits c;`;

/** A thousand million million rows. */
export const endless = 'numbers a, numbers b, numbers c, numbers d, numbers e';
