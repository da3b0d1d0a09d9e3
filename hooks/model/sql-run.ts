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
  variables?: [name: string, value: string][];
}
