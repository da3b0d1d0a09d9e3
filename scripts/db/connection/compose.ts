import { isRecord } from '../../../hooks/model/json.ts';
import { UserError } from '../../../hooks/model/user-error.ts';
import { join } from '../../../hooks/paths/paths.ts';
import { nodeFiles } from '../../site/node-files.ts';
import type { LoadPart } from '../../site/parts.ts';
import { type DatabaseUrl, defaultPorts, type ServerEngine } from './database-url.ts';
import { dotenvVariables, expanded, type Variables } from './variables.ts';
import type * as yaml from './yaml.ts';

/** A database server in a compose file. */
export interface Service {
  name: string;
  file: string;
  engine: ServerEngine;
  /** Where this machine reaches it, if it publishes its port. */
  address: string | undefined;
  login: Pick<DatabaseUrl, 'user' | 'password' | 'database'>;
}

type Definition = Record<string, unknown>;

const composeFiles = ['compose.yaml', 'compose.yml', 'docker-compose.yaml', 'docker-compose.yml'];

/** Whole names, so that `postgrest` and `mysqld-exporter` are no databases. */
const images: [RegExp, ServerEngine][] = [
  [/^(?:postgres(?:ql)?|postgis|pgvector|timescaledb(?:-ha)?|paradedb)$/, 'postgres'],
  [/^(?:mysql|mariadb|percona)(?:-server)?$/, 'mysql'],
];

export function composeServices(folder: string, load: LoadPart): Service[] {
  const file = composeFiles.find((name) => nodeFiles.kind(join(folder, name)) === 'file');
  if (!file) return [];
  const [base = {}, override = {}] = [file, file.replace('.', '.override.')].map((name) =>
    readServices(join(folder, name), load),
  );
  const variables = { ...process.env, ...dotenvVariables(folder, ['.env']) };
  const fill = (value: unknown): string => interpolated(String(value ?? ''), variables);
  return Object.keys({ ...base, ...override }).flatMap((name) => {
    const layers = [base[name], override[name]].filter(isRecord);
    const image = /([^/:@]+)(?::[^/]*|@.*)?$/.exec(fill(layers.findLast((layer) => layer.image)?.image))?.[1] ?? '';
    const engine = images.find(([pattern]) => pattern.test(image))?.[1];
    if (!engine) return [];
    const environment: Variables = Object.assign(
      {},
      ...layers.map((layer) => dotenvVariables(folder, listOf(layer.env_file).map(pathOf).map(fill))),
      ...layers.map((layer) => environmentOf(layer, variables)),
    );
    const ports = layers.flatMap((layer) => listOf(layer.ports)).map((port) => fill(shortForm(port)));
    const address = publishedAddress(ports, environment.PGPORT ?? environment.MYSQL_TCP_PORT ?? defaultPorts[engine]);
    return [{ name, file, engine, address, login: logins[engine](environment) }];
  });
}

function readServices(file: string, load: LoadPart): Definition {
  const text = nodeFiles.read(file);
  if (!text) return {};
  try {
    // Every value stays text, so that a password such as 007 keeps its spelling.
    const options = { schema: 'failsafe', merge: true, logLevel: 'error' } as const;
    const { services } = load<typeof yaml>('yaml').parse(text, options) ?? {};
    return isRecord(services) ? services : {};
  } catch (error) {
    // The library's message quotes the line, which may hold a password.
    const line = (error as { linePos?: { line: number }[] }).linePos?.[0]?.line;
    throw line ? new UserError(`${file}:${line}: invalid YAML.`) : error;
  }
}

const listOf = (value: unknown): unknown[] => (value ? [value].flat() : []);
const pathOf = (entry: unknown): unknown => (isRecord(entry) ? entry.path : entry);

/** Compose writes a plain dollar as `$$`, and has `${NAME:?message}` for a variable that must be set. */
function interpolated(text: string, variables: Variables): string {
  const value = text.replaceAll('$$', () => '\\$').replace(/(\$\{\w+):?\?[^}]*/g, '$1');
  return expanded({ '': value }, variables)[''] ?? '';
}

/** A name without a value takes it from outside. */
function environmentOf({ environment }: Definition, variables: Variables): Variables {
  const pairs = isRecord(environment)
    ? Object.entries(environment)
    : listOf(environment).map((entry) => String(entry).split(/=(.*)/s));
  return Object.fromEntries(
    pairs.map(([name = '', value]) => [name, value ? interpolated(String(value), variables) : variables[name]]),
  );
}

function shortForm(port: unknown): unknown {
  return isRecord(port) ? `${port.host_ip ?? ''}:${port.published ?? ''}:${port.target}` : port;
}

function publishedAddress(ports: string[], target: string): string | undefined {
  const mappings = ports.map((port) => /^(?:(.*):)?(\d+):(\d+)(?:\/tcp)?$/.exec(port) ?? []);
  const [, host, published] = mappings.findLast((mapping) => mapping[3] === target) ?? [];
  return published && `${!host || host === '0.0.0.0' ? '127.0.0.1' : host}:${published}`;
}

/** The login that each image makes from its variables. */
const logins: Record<ServerEngine, (environment: Variables) => Service['login']> = {
  postgres(environment) {
    const user = environment.POSTGRES_USER || environment.POSTGRESQL_USERNAME || 'postgres';
    const password = environment.POSTGRES_PASSWORD || environment.POSTGRESQL_PASSWORD;
    return { user, password, database: environment.POSTGRES_DB || environment.POSTGRESQL_DATABASE || user };
  },
  mysql(environment) {
    const value = (name: string): string | undefined => environment[`MARIADB_${name}`] || environment[`MYSQL_${name}`];
    const hasUser = !!value('USER') && !!value('PASSWORD');
    const [user, password] = hasUser ? [value('USER'), value('PASSWORD')] : ['root', value('ROOT_PASSWORD')];
    return { user, password, database: value('DATABASE') ?? '' };
  },
};
