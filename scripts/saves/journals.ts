import { isKnown } from '../../hooks/model/holes.ts';
import { nodeFiles } from '../site/node-files.ts';

// SQLite and DuckDB keep their latest changes in a file beside the database, and apply it when they next open that.

const endings = ['-wal', '-journal', '.wal'];

/** The journals that exist beside a file. */
export function journalsOf(path: string): string[] {
  return isKnown(path) ? endings.map((ending) => path + ending).filter((each) => nodeFiles.kind(each) === 'file') : [];
}

/** The file that a path would be the journal of. */
export function databaseOf(path: string): string | undefined {
  const ending = endings.find((each) => path.endsWith(each));
  return ending && path.slice(0, -ending.length);
}

export function startsLikeDatabase(head: Buffer): boolean {
  return head.toString('latin1', 0, 15) === 'SQLite format 3' || head.toString('latin1', 8, 12) === 'DUCK';
}
