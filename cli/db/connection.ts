import { closeSync, openSync, readSync } from 'node:fs';
import { defaultAnalyst } from '../../hooks/config/analysts.ts';
import type { Analyst } from '../../hooks/config/schema.ts';
import type { Engine } from '../../hooks/model/engines.ts';
import { UserError } from '../../hooks/model/user-error.ts';
import { resolve } from '../../hooks/paths/paths.ts';
import { printable, redact } from '../../hooks/report/redact.ts';
import { parseDatabaseUrl, urlInVariable } from '../../scripts/db/database-url.ts';
import { nodeFiles } from '../../scripts/site/node-files.ts';
import { loadConfig } from '../../scripts/site/policy.ts';
import { findSite, workingFolder } from '../context.ts';

export interface Connection {
  engine: Engine;
  /** A URL, which may hold a password, or the absolute path of a file. */
  target: string;
  /** What messages call it: a variable, a flag or a file. */
  source: string;
}

export interface ConnectionOptions {
  cwd: string;
  url?: string;
  json?: boolean;
}

export const engineNames: Record<Engine, string> = {
  postgres: 'PostgreSQL',
  mysql: 'MySQL',
  sqlite: 'SQLite',
  duckdb: 'DuckDB',
};

/** The connection that a command line means: `--url`, the named analyst's, or that of the only likely analyst. */
export function chooseConnection(name: string | undefined, options: ConnectionOptions): Connection {
  const cwd = workingFolder(options.cwd);
  if (options.url !== undefined) {
    if (name !== undefined) throw new UserError('Give either an analyst or --url, not both.');
    if (!options.url) throw new UserError('--url is empty. If it came from a variable, that variable is not set.');
    const isFile = nodeFiles.kind(resolve(cwd, options.url)) === 'file';
    return isFile ? fileConnection(options.url, cwd) : urlConnection(options.url, '--url', cwd);
  }
  const site = findSite(cwd);
  const analysts = new Map(Object.entries({ [defaultAnalyst]: {}, ...loadConfig(site, nodeFiles).analysts }));
  const chosen = name ?? likelyAnalyst(analysts);
  const analyst = analysts.get(chosen);
  if (!analyst) {
    throw new UserError(
      printable(`No analyst is named "${redact(chosen)}". There are: ${[...analysts.keys()].join(', ')}.`),
    );
  }
  return connectionOf(analyst, site.root);
}

function likelyAnalyst(analysts: Map<string, Analyst>): string {
  const connected = [...analysts].filter(([, analyst]) => analyst.urlEnv ?? analyst.file).map(([name]) => name);
  if (connected.length > 1) throw new UserError(printable(`Name one of the analysts: ${connected.join(', ')}.`));
  return connected[0] ?? defaultAnalyst;
}

/** An analyst without a connection of its own would reach for DATABASE_URL, then for psql's own variables. */
export function connectionOf(analyst: Analyst, root: string): Connection {
  const connection = findConnection(analyst, root);
  if (!analyst.engine || analyst.engine === connection.engine) return connection;
  const [found, wanted] = [engineNames[connection.engine], engineNames[analyst.engine]];
  throw new UserError(`${connection.source} is a ${found} database, but the analyst's engine is ${wanted}.`);
}

function findConnection({ file, urlEnv, engine }: Analyst, root: string): Connection {
  if (file) return fileConnection(file, root, engine);
  const variable = urlEnv ?? (process.env.DATABASE_URL ? 'DATABASE_URL' : undefined);
  if (variable) return urlConnection(urlInVariable(variable), variable, root);
  const psqlVariable = ['PGSERVICE', 'PGDATABASE'].find((name) => process.env[name]);
  if (psqlVariable) return { engine: 'postgres', target: 'postgresql://', source: psqlVariable };
  throw new UserError(
    'The analyst has no connection, and DATABASE_URL is not set. Export it, pass --url, or run hookrail add analyst.',
  );
}

function urlConnection(url: string, source: string, folder: string): Connection {
  const { engine, database } = parseDatabaseUrl(url, source);
  if (engine === 'sqlite' || engine === 'duckdb') return fileConnection(database, folder, engine);
  return { engine, target: url, source };
}

function fileConnection(file: string, folder: string, expected: Engine = 'sqlite'): Connection {
  const target = resolve(folder, file);
  const source = printable(file);
  if (nodeFiles.kind(target) !== 'file') throw new UserError(`There is no database file at ${printable(target)}.`);
  const header = Buffer.alloc(16);
  const descriptor = openSync(target, 'r');
  const length = readSync(descriptor, header);
  closeSync(descriptor);
  if (header.toString('latin1', 8, 12) === 'DUCK') return { engine: 'duckdb', target, source };
  // SQLite writes its header only with the first table.
  const isSqlite = length === 0 ? expected === 'sqlite' : header.toString('latin1').startsWith('SQLite format 3');
  if (!isSqlite) throw new UserError(`${source} is neither a SQLite nor a DuckDB database.`);
  return { engine: 'sqlite', target, source };
}
