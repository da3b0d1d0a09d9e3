import type { FileConnection } from '../connection/connection.ts';
import { type DataTable, isParquet } from '../connection/data-files.ts';
import { quoteName, quoteText } from '../quoting.ts';

const listOf = (paths: string[]): string => `[${paths.map((path) => quoteText(path, 'duckdb')).join(', ')}]`;

/** A database's own views may read data files, so those stay within reach. A glob stands for its folder. */
const allowFilesOfViews = String.raw`
SET VARIABLE hookrail_paths = (SELECT coalesce(list(regexp_replace(file, '^([^*]*/).*\*.*', '\1')), []) FROM (
  SELECT unnest(regexp_extract_all(sql, '[''"]([^''"]+\.(?:parquet|csv|tsv|jsonl?|ndjson)(?:\.gz|\.zst)?)[''"]', 1)) AS file
  FROM duckdb_views() WHERE NOT internal));
SET allowed_paths = getvariable('hookrail_paths');
SET allowed_directories = getvariable('hookrail_paths');`;

/**
 * The statements that shut DuckDB off from the network and from every file but the connection's own, for good.
 * `-safe` would also shut out those, and refuse every SET. `sql` is what will run, and `spill` a folder for big sorts.
 */
export function duckdbOpening({ tables }: FileConnection, sql: string, spill: string): string {
  return [
    `SET temp_directory = ${quoteText(spill, 'duckdb')};`,
    tables ? `SET allowed_paths = ${listOf(tables.flatMap(({ files }) => files))};` : allowFilesOfViews,
    'SET enable_external_access = false;',
    ...(tables ?? []).filter((table) => isNeeded(table, sql)).map(viewOf),
  ].join('\n');
}

/** Making a view reads its files, so a query pays only for those it names. */
function isNeeded({ name, isUnion }: DataTable, sql: string): boolean {
  const listsTables = /\b(?:show|information_schema|duckdb_\w+|sqlite_master)\b|^\.schema/im.test(sql);
  // A table's name holds only letters, digits and underscores.
  return new RegExp(`(?<!\\w)${name}(?![\\w/])`, 'i').test(sql) || (listsTables && !isUnion);
}

function viewOf({ name, files }: DataTable): string {
  const formats = { read_parquet: files.filter(isParquet), read_csv: files.filter((file) => !isParquet(file)) };
  const reads = Object.entries(formats)
    .filter(([, paths]) => paths.length > 0)
    .map(([reader, paths]) => `FROM ${reader}(${listOf(paths)}, union_by_name = true)`);
  return `CREATE VIEW ${quoteName(name, 'duckdb')} AS ${reads.join(' UNION ALL BY NAME ')};`;
}
