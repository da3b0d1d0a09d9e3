import type { Engine } from '../../hooks/model/engines.ts';
import { UserError } from '../../hooks/model/user-error.ts';

/** A connection URL with every part decoded. */
export interface DatabaseUrl {
  engine: Engine;
  user: string | undefined;
  password: string | undefined;
  /** `host`, `host:port`, several of those, a socket's path, or nothing. */
  hosts: string;
  /** For SQLite and DuckDB, the file. */
  database: string;
  parameters: Map<string, string>;
}

const schemes: [RegExp, Engine][] = [
  [/^(postgres(ql)?|postgis|pgsql)$/, 'postgres'],
  [/^(mysql2?|mariadb|trilogy)$/, 'mysql'],
  [/^(sqlite3?|file)$/, 'sqlite'],
  [/^duckdb$/, 'duckdb'],
];

export function urlInVariable(name: string): string {
  const url = process.env[name];
  if (!url) throw new UserError(`The variable ${name} is not set. Export the connection URL in it.`);
  return url;
}

/**
 * Reads a URL as applications write it: with a driver (`postgresql+psycopg:`, `jdbc:mysql:`), an empty host, several
 * hosts, or a password that nobody encoded. `new URL` refuses most of those. Errors name `source`, never the text.
 */
export function parseDatabaseUrl(text: string, source: string): DatabaseUrl {
  const [, scheme = '', rest = ''] = /^(?:jdbc:)?([a-z\d]+)(?:\+\w+)?:(.*)$/is.exec(text.trim()) ?? [];
  const engine = schemes.find(([pattern]) => pattern.test(scheme.toLowerCase()))?.[1];
  if (engine === 'sqlite' || engine === 'duckdb') {
    // SQLAlchemy's three slashes start a relative path; those of a file: URL start an absolute one.
    const path = rest.replace(/\?.*/s, '').replace(scheme === 'file' ? /^\/\// : /^\/\/\/?/, '');
    return { engine, user: undefined, password: undefined, hosts: '', database: decode(path), parameters: new Map() };
  }
  const parts = /^\/\/(?:([^:/?]*)(?::([^/]*|[^?]*))?@)?([^/?@]*)(?:\/([^?@]*))?(?:\?(.*))?$/s.exec(rest);
  const [, user, password, hosts = '', database = '', query = ''] = parts ?? [];
  if (!engine || !parts || !hosts.split(',').every((host) => /^(\[[^\]]+\]|[^:\s]*)(:\d+)?$/.test(host))) {
    throw new UserError(`${source} is not a database URL. Write it as SCHEME://USER:PASSWORD@HOST:PORT/DATABASE.`);
  }
  const parameters = new Map(new URLSearchParams(query.replaceAll('+', '%2B')));
  return {
    engine,
    user: parameters.get('user') ?? (user ? decode(user) : undefined),
    password: parameters.get('password') ?? (password ? decode(password) : undefined),
    hosts: decode(hosts),
    database: decode(database),
    parameters,
  };
}

/** A stray % was never encoded, so it stands for itself. */
function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
