import type { Engine } from './engines.ts';
import type { Origin } from './origin.ts';

export interface SqlFact extends Origin {
  kind: 'sql';
  effect: 'read' | 'write' | 'drop' | 'truncate' | 'delete-all' | 'update-all';
  statement: string;
  /** What makes it a write. */
  cause?: string;
  /** The functions it calls that are not harmless built-ins. */
  functions?: string[];
  /** The database is in memory, and ends with the command. */
  inMemory?: boolean;
}

export interface ConnectionFact extends Origin {
  kind: 'connection';
  engine: Engine;
  /** The URL, database name or absolute file path. */
  target: string | undefined;
  /** Flags and variables that could change the login. */
  overrides: string[];
}

/** A whole database is lost without SQL that we can read. `reset` is a tool's way of starting again, or a restore. */
export interface DatabaseFact extends Origin {
  kind: 'database';
  action: 'drop' | 'reset';
}

export function database(action: DatabaseFact['action']): DatabaseFact {
  return { kind: 'database', action };
}
