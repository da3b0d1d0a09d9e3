import { closeSync, openSync } from 'node:fs';
import { quoteWord } from '../../hooks/model/quote.ts';
import type { Access, Risk } from './check.ts';
import { query, readOnlyFlags } from './client.ts';
import type { Connection } from './connection.ts';

/** A file has no logins, so the operating system decides who can write. */
export async function checkFile(connection: Connection): Promise<Access> {
  await query(connection, 'SELECT count(*) FROM sqlite_master;');
  const writable: Risk = {
    level: 'write',
    id: 'writable-file',
    problem: `You may write to the file, so a client started without ${readOnlyFlags.join(' ')} can change it.`,
    fix: `If nothing else must write to it: chmod a-w ${quoteWord(connection.target)}. Otherwise give the analyst a read-only copy.`,
  };
  if (process.getuid?.() === 0)
    writable.fix = 'Root ignores file modes. Run as another user, or mount the file read-only.';
  return { login: 'this user', database: connection.source, risks: isWritable(connection.target) ? [writable] : [] };
}

/** Unlike `access`, opening also answers to Windows ACLs. It changes nothing. */
function isWritable(file: string): boolean {
  try {
    closeSync(openSync(file, 'r+'));
    return true;
  } catch (error) {
    if (['EACCES', 'EPERM', 'EROFS'].includes((error as NodeJS.ErrnoException).code ?? '')) return false;
    throw error;
  }
}
