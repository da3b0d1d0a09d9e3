import type { Engine } from '../../hooks/model/engines.ts';

export type KeyKind = 'primary' | 'unique' | 'foreign';

/** Names are spelled as a query must spell them. */
export interface Schema {
  engine: Engine;
  tables: Table[];
  enums: { name: string; values: string[] }[];
}

export interface Table {
  name: string;
  kind: string;
  /** An estimate, where the engine has one. */
  rows?: number;
  comment?: string;
  columns: Column[];
  keys: Key[];
}

export interface Column {
  name: string;
  type: string;
  notNull: boolean;
  comment?: string;
}

export interface Key {
  kind: KeyKind;
  columns: string[];
  references?: { table: string; columns: string[] };
}
