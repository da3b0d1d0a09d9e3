import type { Engine } from './engines.ts';

/** The engines, and the families of clients that only the guards read. */
export type Language = Engine | 'tsql' | 'warehouse';

export interface Input {
  text: string;
  /** `script`: read by the client. `argument`: as from psql's `-c`. `server`: sent as it is. */
  mode: 'script' | 'argument' | 'server';
  path?: string;
}

export interface Run {
  engine: Language;
  inputs: Input[];
  /** It goes through `hookrail query`, where the engine refuses writes and nothing commits. */
  held?: boolean;
  /** The database is in memory, or is a file that does not exist yet. */
  storage?: 'memory' | 'new';
  variables?: [name: string, value: string][];
}
