import { isHidden, parseHidden } from '../../scripts/db/hidden-columns.ts';
import { queryRows } from './client.ts';
import type { Target } from './connection.ts';
import type { Risk } from './risk.ts';

const readableColumns = {
  postgres: `SELECT json_build_array(relname, attname) FROM pg_attribute
  JOIN pg_class c ON c.oid = attrelid JOIN pg_namespace n ON n.oid = relnamespace
WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND nspname !~ '^(pg_|information_schema$)' AND attnum > 0 AND NOT attisdropped
  AND has_schema_privilege(n.oid, 'USAGE') AND has_column_privilege(c.oid, attnum, 'SELECT') ORDER BY relname, attnum;`,
  mysql: `SELECT json_array(table_name, column_name) FROM information_schema.columns
WHERE table_schema = database() AND privileges LIKE '%select%' ORDER BY table_name, ordinal_position;`,
};

/** `query` hides a column by its name, which an expression can change. Only a missing grant keeps it from being read. */
export async function hiddenColumnRisks(target: Target, hideColumns: string[] | undefined): Promise<Risk[]> {
  if (!('url' in target)) return [];
  const configured = parseHidden(hideColumns);
  const columns = await queryRows<[table: string, column: string]>(target, readableColumns[target.engine]);
  return columns
    .filter(([table, column]) => isHidden(column, [table.toLowerCase()], configured))
    .map(([table, column]) => ({
      level: 'warning',
      id: 'hidden-column',
      problem: `It can read ${table}.${column}, which query hides only under that name.`,
      fix: 'Give the analyst a login from hookrail db role, which leaves such columns out of its grants.',
    }));
}
