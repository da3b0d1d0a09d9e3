import { defaultPorts, engineNamed } from './database-url.ts';
import type { Variables } from './variables.ts';

/** A prefix of variables that spell a connection out, as Laravel's DB_HOST and DB_DATABASE do, and its engine. */
const families = {
  DB_: '',
  DATABASE_: '',
  SQL_: '',
  PG: 'postgres',
  POSTGRES_: 'postgres',
  MYSQL_: 'mysql',
  MARIADB_: 'mysql',
};

const suffixes = {
  driver: ['CONNECTION', 'DIALECT', 'DRIVER', 'ENGINE', 'CLIENT', 'TYPE', 'ADAPTER'],
  host: ['HOST', 'SERVER'],
  port: ['PORT'],
  socket: ['SOCKET'],
  database: ['DATABASE', 'NAME', 'DB'],
  user: ['USERNAME', 'USER'],
  password: ['PASSWORD', 'PASS', 'PWD'],
  sslmode: ['SSLMODE', 'SSL_MODE'],
};

/** The URL that each family of variables amounts to, by the family's name. */
export function urlsFromParts(variables: Variables): [source: string, url: string][] {
  return Object.entries(families).flatMap(([prefix, impliedDriver]): [string, string][] => {
    // Laravel writes no value as null.
    const part = (name: keyof typeof suffixes): string =>
      suffixes[name].map((suffix) => variables[prefix + suffix]).find((value) => value && value !== 'null') ?? '';
    const byPort = Object.entries(defaultPorts).find(([, port]) => port === part('port'))?.[0];
    // Django names its driver as django.db.backends.postgresql.
    const engine = engineNamed(impliedDriver || part('driver').split('.').at(-1) || byPort || '');
    const source = `${prefix}*`;
    const database = encodeURIComponent(part('database'));
    if (engine === 'sqlite') return [[source, `sqlite:${database || 'database/database.sqlite'}`]];
    // Without a host, POSTGRES_DB and the like only set up a compose service.
    const namesServer = !!part('host') || !!part('socket') || !!part('driver') || prefix === 'PG';
    if (!engine || !database || !namesServer) return [];
    const login = part('user') && `${encodeURIComponent(part('user'))}:${encodeURIComponent(part('password'))}@`;
    const host = part('host').startsWith('/') ? encodeURIComponent(part('host')) : part('host');
    const options = (['socket', 'sslmode'] as const)
      .filter(part)
      .map((name) => `${name}=${encodeURIComponent(part(name))}`);
    return [
      [source, `${engine}://${login}${host}${part('port') && `:${part('port')}`}/${database}?${options.join('&')}`],
    ];
  });
}
