import type { Engine } from './engines.ts';

export interface Input {
  text: string;
  /** `script`: read by the client. `argument`: as from psql's `-c`. `server`: sent as it is. */
  mode: 'script' | 'argument' | 'server';
  path?: string;
}

export interface Run {
  engine: Engine;
  inputs: Input[];
  /** It goes through `hookrail query`, where the engine refuses writes and nothing commits. */
  held?: boolean;
  variables?: [name: string, value: string][];
}
