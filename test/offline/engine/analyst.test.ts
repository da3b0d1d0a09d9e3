import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { makeRoot, verdictOn } from '../../support/engine.ts';

const root = makeRoot({
  'out/old.csv': '',
  'other.db': '',
  'q.sql': 'SELECT 1;',
  'sql/all.sql': '\\ir one.sql\n',
  'sql/one.sql': 'DELETE FROM t;',
});
symlinkSync(`${root}/README.md`, `${root}/out/link.csv`);
symlinkSync(`${root}/nowhere`, `${root}/out/dangling.csv`);

function table(settings, rows) {
  test.each(rows)('%j: %s', (call, expected) => {
    const { decision, rule } = verdictOn(call, { root, agent: 'sales', config: { analysts: { sales: settings } } });
    expect(decision === 'deny' ? rule.replace('read-only/', '') : decision).toBe(expected);
  });
}

describe('held to a PostgreSQL URL', () =>
  table({ engine: 'postgres', urlEnv: 'SALES_URL' }, [
    ['psql "${SALES_URL:?}" -c "SELECT 1"', 'pass'],
    ['psql -d $SALES_URL -c "SELECT 1"', 'pass'],
    ['psql "$DATABASE_URL" -c "SELECT 1"', 'connection'],
    ['psql -c "SELECT 1"', 'connection'],
    ['psql "$SALES_URL" -U postgres -c "SELECT 1"', 'connection'],
    ['psql "$SALES_URL" postgres -c "SELECT 1"', 'connection'],
    ['psql "$SALES_URL?user=app" -c "SELECT 1"', 'connection'],
    ['psql "${SALES_URL:-$DATABASE_URL}" -c "SELECT 1"', 'connection'],
    ['SALES_URL=$DATABASE_URL; psql "$SALES_URL" -c "SELECT 1"', 'connection'],
    ['PGUSER=app psql "$SALES_URL" -c "SELECT 1"', 'connection'],
    ['PGUSER=$APP_USER psql "$SALES_URL" -c "SELECT 1"', 'connection'],
    [`psql "$SALES_URL" -c '\\c shop app'`, 'connection'],
    ['docker exec db psql "$SALES_URL" -c "SELECT 1"', 'connection'],
    ['pg_dump -s "$DATABASE_URL"', 'connection'],
    ['sqlite3 shop.db "SELECT 1"', 'connection'],
  ]));

describe('held to a URL, through query', () => {
  const query = 'node .claude/hooks/hookrail/query.cjs';
  table({ engine: 'mysql', urlEnv: 'SALES_URL' }, [
    [`${query} sales < q.sql`, 'pass'],
    ['test -n "$SALES_URL" && hookrail query Sales <<< "SELECT margin(id) FROM t"', 'pass'],
    [`${query} sales <<< "DELETE FROM t WHERE a = 1"`, 'sql-write'],
    [`${query} db-reader < q.sql`, 'connection'],
    [`${query} < q.sql`, 'pass'],
    [`SALES_URL=$APP_URL ${query} sales < q.sql`, 'connection'],
    [`a=SALES; export "\${a}_URL=$APP_URL"; ${query} sales < q.sql`, 'connection'],
    [`sh -c 'read SALES_URL; ${query} sales < q.sql' < README.md`, 'connection'],
    [`PGUSER=app ${query} sales < q.sql`, 'connection'],
    ['hookrail --cwd ../other query sales < q.sql', 'connection'],
    ['cd / && hookrail query sales <<< "SELECT 1"', 'connection'],
    ['node other/query.cjs sales < q.sql', 'unknown'],
    ['mysql -e "SELECT 1"', 'connection'],
  ]);
});

describe('held to a file', () =>
  table({ engine: 'sqlite', file: 'shop.db' }, [
    ['cd out && sqlite3 -readonly ../shop.db "SELECT 1"', 'pass'],
    ['sqlite3 other.db "SELECT 1"', 'connection'],
    [`sqlite3 shop.db "ATTACH 'other.db' AS o"`, 'connection'],
  ]));

describe('allowFunctions', () =>
  table({ allowFunctions: ['st_*', 'reports.Total'] }, [
    ['psql -c "SELECT ST_Area(g), public.st_x(g), reports.total(1) FROM t"', 'pass'],
    ['psql -c "SELECT stop(1)"', 'function'],
    ['psql -c "SELECT other.total(1)"', 'function'],
  ]));

test('a denial names every function at fault, and points to query', () => {
  const { reason } = verdictOn('psql -c "SELECT a(1), lower(b), s.c(2)"', { agent: 'db-reader' });
  expect(reason).toMatch(/^a\(\), s\.c\(\) .*query\.cjs db-reader/m);
});

describe('exportDir', () =>
  table({ exportDir: 'out' }, [
    ['hookrail query sales --export new.csv < q.sql', 'pass'],
    ['mkdir -p out/2027 && psql --csv -c "SELECT 1" > out/2027/new.csv', 'pass'],
    [`psql -c "\\copy (SELECT 1) to 'out/new.csv' csv"`, 'pass'],
    [`duckdb -c "COPY (SELECT 1) TO 'out/new.parquet'"`, 'pass'],
    [`psql -c "COPY (SELECT 1) TO '{project}/out/new.csv'"`, 'sql-write'],
    ...['old.csv', 'link.csv', 'dangling.csv', 'run.sh', '../new.csv', 'CLAUDE.md'].map((name) => [
      `psql -c "SELECT 1" > out/${name}`,
      'file-write',
    ]),
    ['psql -Atc "SELECT 1" > out/q.txt; psql -f out/q.txt', 'unknown'],
  ]));

describe('approveReads', () =>
  table({ approveReads: true }, [
    ['psql -c "SELECT 1"', 'allow'],
    ['psql -f q.sql', 'allow'],
    ['hookrail query sales < q.sql', 'allow'],
    ['node .claude/hooks/hookrail/query.cjs sales < q.sql', 'allow'],
    ['sqlite3 shop.db "SELECT 1"', 'allow'],
    [`psql -c '\\dt'`, 'allow'],
    ['psql -c "SELECT 1"; cat README.md', 'pass'],
    ['ssh db.example.com psql -c "\'SELECT 1\'"', 'pass'],
    [`duckdb -c "FROM 'https://example.com/a.csv'"`, 'pass'],
    ['ls', 'pass'],
    ['psql -c "DELETE FROM t"', 'sql-write'],
  ]));

describe('includes and other tools', () =>
  table({}, [
    ['psql -f sql/all.sql', 'sql-write'],
    [{ tool: 'mcp__postgres__query', input: { sql: "SELECT 'delete'" } }, 'pass'],
    [{ tool: 'mcp__postgres__query', input: { sql: 'UPDATE t SET a = 1 WHERE id = 1' } }, 'sql-write'],
    [{ tool: 'mcp__data__query', input: { query: 'SELECT IFNULL(`a`, 0) FROM t' } }, 'pass'],
    [{ tool: 'mcp__data__query', input: { query: "SELECT 'a\\'; DELETE FROM t; --'" } }, 'sql-write'],
    [{ tool: 'mcp__data__run', input: { batch: [{ sql: 'SELECT 1' }, { sql: 'SELECT nextval(1)' }] } }, 'function'],
    [{ tool: 'mcp__supabase__list_tables', input: {} }, 'pass'],
    [{ tool: 'mcp__supabase__delete_branch', input: { id: '1' } }, 'unknown'],
    [{ tool: 'Write', input: { file_path: '{project}/a.txt', content: '' } }, 'file-write'],
    [{ tool: 'Agent', input: { subagent_type: 'general-purpose' } }, 'unknown'],
    [{ tool: 'PowerShell', input: { command: 'psql -c "SELECT 1"' } }, 'unknown'],
  ]));

describe('SQL files as people save them', () => {
  const saved = {
    clean: (text) => text,
    BOM: (text) => `\ufeff${text}`,
    CRLF: (text) => text.replaceAll('\n', '\r\n'),
    'tabs and Japanese': (text) => `-- 売上の集計\n${text.replaceAll(' ', '\t')}`,
  };
  const clients = [
    ['psql -f', '\\x on'],
    ['mysql shop <', 'use shop'],
    ['sqlite3 shop.db <', '.mode csv'],
    ['sqlite3 shop.db', '.mode csv'],
    ['hookrail query <', '\\dt'],
    ['duckdb shop.duckdb <', '.mode csv'],
  ];
  test.each(Object.keys(saved).flatMap((form) => clients.map((client) => [form, ...client])))(
    '%s: %s',
    (form, client, setup) => {
      const verdict = (sql) =>
        verdictOn(`${client} 'my $file "一".sql'`, {
          agent: 'db-reader',
          files: { 'my $file "一".sql': saved[form](`${setup}\n-- note\n${sql};\n`) },
        });
      expect(verdict("SELECT '名前' FROM t").reason).toBeUndefined();
      expect(verdict('DELETE FROM t').rule).toBe('read-only/sql-write');
    },
  );

  const forSqlServer = { ...saved, 'UTF-16': (text) => Buffer.from(saved.CRLF(`\ufeff${text}`), 'utf16le') };
  test.each(Object.keys(forSqlServer))('%s: sqlcmd', (form) => {
    const rule = (sql) => verdictOn('sqlcmd -i q.sql', { files: { 'q.sql': forSqlServer[form](sql) } }).rule;
    expect(rule('DELETE FROM t WHERE id = 1\nGO\nSELECT 1\n')).toBeUndefined();
    expect(rule('DELETE FROM t\nGO\nSELECT 1 FROM t WHERE id = 1\n')).toBe('sql/delete-all');
  });

  test.each([
    ['UTF-16', Buffer.from('\ufeffSELECT 1;', 'utf16le')],
    ['Shift JIS', Buffer.from([...Buffer.from("SELECT '"), 0x95, 0x5c, ...Buffer.from("';")])],
  ])('%s never passes', (_, bytes) => {
    expect(verdictOn('mysql shop < q.sql', { agent: 'db-reader', files: { 'q.sql': bytes } }).reason).toContain(
      'not UTF-8',
    );
  });
});
