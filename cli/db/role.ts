import type { Engine } from '../../hooks/model/engines.ts';
import { quoteWord } from '../../hooks/model/quote.ts';
import { UserError } from '../../hooks/model/user-error.ts';
import { join } from '../../hooks/paths/paths.ts';
import { printable } from '../../hooks/report/redact.ts';
import { readText } from '../../scripts/site/node-files.ts';
import { packageRoot } from '../context.ts';
import { fileClients, readOnlyFlags } from './client.ts';
import { engineNames } from './connection.ts';
import { quoteName, quoteText } from './quoting.ts';

export interface RoleRequest {
  engine: Engine;
  database: string;
  role?: string;
}

export interface RoleScript extends RoleRequest {
  /** SQL for a server. For a file, a shell command. */
  script: string;
}

/** PostgreSQL would cut a longer name short without an error. */
const longestName = { postgres: { '--database': 63, '--role': 63 }, mysql: { '--database': 192, '--role': 32 } };

export function roleScript({ engine, database, role }: RoleRequest): RoleScript {
  checkName(database, '--database');
  if (engine === 'sqlite' || engine === 'duckdb') {
    if (role !== undefined) throw new UserError(`${engineNames[engine]} has no logins. Leave out --role.`);
    const file = quoteWord(database.startsWith('-') ? `./${database}` : database);
    const command = [fileClients[engine], ...readOnlyFlags, file].join(' ');
    return { engine, database, script: fill(`${engine}.txt`, { command }) };
  }
  const login = role ?? 'hookrail_reader';
  checkName(database, '--database', longestName[engine]['--database']);
  checkName(login, '--role', longestName[engine]['--role']);
  const script = fill(`${engine}.sql`, {
    role: quoteName(login, engine),
    roleText: quoteText(login, 'postgres'),
    database: quoteName(database, engine),
    databaseText: quoteText(database, 'postgres'),
    databasePattern: quoteName(database.replace(/[\\_%]/g, '\\$&'), engine),
  });
  return { engine, database, role: login, script };
}

/** Names also appear in comments and in a dollar-quoted block, which quoting cannot stop them from ending. */
function checkName(name: string, flag: string, longest = Number.POSITIVE_INFINITY): void {
  if (!name) throw new UserError(`${flag} is empty.`);
  if (name.includes('://')) throw new UserError(`${flag} takes a name, not a URL.`);
  if (printable(name) !== name || name.includes('$hookrail$')) {
    throw new UserError(`${flag} cannot hold a control character or "$hookrail$".`);
  }
  if (Buffer.byteLength(name) > longest) throw new UserError(`${flag} is over the limit of ${longest} bytes.`);
}

function fill(template: string, values: Record<string, string>): string {
  const text = readText(join(packageRoot, 'templates/role', template));
  return text.replace(/\{\{(\w+)\}\}/g, (placeholder, name: string) => values[name] ?? placeholder);
}
