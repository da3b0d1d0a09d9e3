export const engines = ['postgres', 'mysql', 'sqlite', 'duckdb'] as const;

export type Engine = (typeof engines)[number];
