import { execFileSync } from 'node:child_process';
import { accessSync, constants, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { UserError } from '../../hooks/model/user-error.ts';
import { type DatabaseUrl, parseDatabaseUrl } from './database-url.ts';

/** How to start the user's client so that it logs in as a URL says, and as nobody else. */
export interface MysqlClient {
  program: string;
  /** These go before any other argument. */
  args: string[];
  env: NodeJS.ProcessEnv;
}

/** The password travels in a private option file, which lasts as long as `use` runs. `source` names the URL in errors. */
export async function withMysqlClient<Result>(
  text: string,
  source: string,
  use: (client: MysqlClient) => Promise<Result>,
): Promise<Result> {
  const url = parseDatabaseUrl(text, source);
  if (url.engine !== 'mysql') throw new UserError(`${source} is not a mysql:// or mariadb:// URL.`);
  const program = findClient();
  const options = [...loginOptions(url, source), ...tlsOptions(url, program)];
  const folder = mkdtempSync(join(tmpdir(), 'hookrail-login-'));
  try {
    const file = join(folder, 'client.cnf');
    writeFileSync(file, ['[client]', ...options, ''].join('\n'), { mode: 0o600 });
    // MySQL reads ~/.mylogin.cnf even under --defaults-file, unless this variable names another file.
    const env = { ...process.env, MYSQL_TEST_LOGIN_FILE: join(folder, 'none') };
    return await use({ program, args: [`--defaults-file=${file}`], env });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Newer MariaDB warns on every call made by the name `mysql`, so within a folder its own name comes first. */
function findClient(): string {
  const suffix = process.platform === 'win32' ? '.exe' : '';
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const found = folders
    .flatMap((folder) => ['mariadb', 'mysql'].map((name) => join(folder, name + suffix)))
    .find(canRun);
  if (!found) throw new UserError('Neither mysql nor mariadb is on PATH. Install one of the two clients.');
  return found;
}

function canRun(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function parameter(url: DatabaseUrl, ...names: string[]): string | undefined {
  const spelling = (name: string): string => name.toLowerCase().replace(/[-_]/g, '');
  return [...url.parameters].find(([name]) => names.includes(spelling(name)))?.[1];
}

function loginOptions(url: DatabaseUrl, source: string): string[] {
  if (!url.user) throw new UserError(`${source} names no user. Write it as mysql://USER:PASSWORD@HOST/DATABASE.`);
  const [, host = '', port = '3306'] = /^\[?(.*?)\]?(?::(\d+))?$/s.exec(url.hosts) ?? [];
  const socket = parameter(url, 'socket', 'unixsocket', 'socketpath') ?? (host.startsWith('/') ? host : undefined);
  // For "localhost" the client would ignore the port and use the default socket, which may be another server.
  const route = socket
    ? { protocol: 'socket', host: 'localhost', socket: socket.replace(/^\((.*)\)$/, '$1') }
    : { protocol: 'tcp', host: host || 'localhost', port };
  return optionLines({
    ...route,
    user: url.user,
    password: url.password ?? '',
    database: url.database || undefined,
    'default-character-set': 'utf8mb4',
    'connect-timeout': '10',
  });
}

/** Drivers ask for TLS in many spellings, and the two clients differ too. */
function tlsOptions(url: DatabaseUrl, program: string): string[] {
  const files = {
    'ssl-ca': parameter(url, 'sslca', 'sslrootcert'),
    'ssl-cert': parameter(url, 'sslkey') && parameter(url, 'sslcert'),
    'ssl-key': parameter(url, 'sslkey'),
  };
  // Prisma's sslcert, which comes without a key, is the server's certificate.
  files['ssl-ca'] ??= files['ssl-key'] ? undefined : parameter(url, 'sslcert');
  const mode = parameter(url, 'sslmode', 'sslaccept', 'ssl', 'usessl', 'tls')?.toLowerCase();
  if (!mode || mode.startsWith('prefer')) return optionLines(files);
  const isOff = /^(disabled?|false|0|off|none)$/.test(mode);
  const verifies = /^verify|^strict$|"rejectunauthorized":\s*true/.test(mode);
  if (execFileSync(program, ['--version'], { encoding: 'utf8' }).includes('MariaDB')) {
    if (isOff) return ['skip-ssl'];
    return [...optionLines(files), 'ssl', `ssl-verify-server-cert=${Number(verifies)}`];
  }
  const verification = mode.endsWith('ca') ? 'VERIFY_CA' : 'VERIFY_IDENTITY';
  return optionLines({ ...files, 'ssl-mode': isOff ? 'DISABLED' : verifies ? verification : 'REQUIRED' });
}

function optionLines(options: Record<string, string | undefined>): string[] {
  const escaped = (value: string): string =>
    value.replace(/[\\"]/g, '\\$&').replace(/\n/g, '\\n').replace(/\r/g, '\\r');
  return Object.entries(options).flatMap(([name, value]) => (value === undefined ? [] : `${name}="${escaped(value)}"`));
}
