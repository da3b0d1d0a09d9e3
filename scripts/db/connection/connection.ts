import { closeSync, openSync, readSync } from 'node:fs';
import type { Engine } from '../../../hooks/model/engines.ts';
import { UserError } from '../../../hooks/model/user-error.ts';
import { resolve } from '../../../hooks/paths/paths.ts';
import { printable } from '../../../hooks/report/redact.ts';
import { nodeFiles } from '../../site/node-files.ts';
import { type DataTable, dataTables, isDataFile } from './data-files.ts';
import { type DatabaseUrl, parseDatabaseUrl, type ServerEngine } from './database-url.ts';

export interface ServerConnection {
  engine: ServerEngine;
  url: DatabaseUrl;
  /** What messages call it: a variable, a flag or a file. */
  source: string;
}

export interface FileConnection {
  engine: 'sqlite' | 'duckdb';
  path: string;
  source: string;
  /** Present when the path is no database, but CSV or Parquet data. */
  tables?: DataTable[];
}

export type Connection = ServerConnection | FileConnection;

export const engineNames: Record<Engine, string> = {
  postgres: 'PostgreSQL',
  mysql: 'MySQL',
  sqlite: 'SQLite',
  duckdb: 'DuckDB',
};

/** A relative path starts from the first of `folders` that has the file. */
export function urlConnection(text: string, source: string, folders: string[]): Connection {
  const url = parseDatabaseUrl(text, source);
  const { engine, database } = url;
  if (engine === 'postgres' || engine === 'mysql') return { engine, url, source };
  const folder = folders.find((each) => nodeFiles.kind(resolve(each, database))) ?? folders[0] ?? '/';
  return fileConnection(database, folder, engine);
}

export function fileConnection(file: string, folder: string, expected: Engine = 'sqlite'): FileConnection {
  const path = resolve(folder, file);
  const source = printable(file);
  const kind = nodeFiles.kind(path);
  if (kind !== 'file' && kind !== 'folder') throw new UserError(`There is no database file at ${printable(path)}.`);
  if (kind === 'folder' || isDataFile(path)) {
    const tables = dataTables(path);
    if (tables.length === 0) throw new UserError(`${source} holds no CSV or Parquet file.`);
    return { engine: 'duckdb', path, source, tables };
  }
  const engine = engineOfFile(path, expected);
  if (!engine) throw new UserError(`${source} is neither a SQLite nor a DuckDB database.`);
  return { engine, path, source };
}

/** The first bytes of a file, each as a character. */
export function startOf(path: string): string {
  const bytes = Buffer.alloc(16);
  const descriptor = openSync(path, 'r');
  const length = readSync(descriptor, bytes);
  closeSync(descriptor);
  return bytes.toString('latin1', 0, length);
}

export function engineOfFile(path: string, expected?: Engine): FileConnection['engine'] | undefined {
  const header = startOf(path);
  if (header.startsWith('DUCK', 8)) return 'duckdb';
  // SQLite writes its header only with the first table.
  const isSqlite = header === '' ? expected === 'sqlite' : header.startsWith('SQLite format 3');
  return isSqlite ? 'sqlite' : undefined;
}
