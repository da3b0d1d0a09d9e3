// The guard's sql.cjs: what the hook describes SQL with, and the lexer by which `query` splits a script.
export * from '../../hooks/describe/sql/index.ts';
export { dialects, tokenAt } from '../../hooks/describe/sql/lexer.ts';
