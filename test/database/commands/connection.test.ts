import { describe, expect, it } from 'vitest';
import { parseDatabaseUrl } from '../../../scripts/db/connection/database-url.ts';
import { connectionString } from '../../../scripts/db/login/psql.ts';
import { scratchProject } from '../../support/project.ts';

describe('connection URLs', () => {
  it.each([
    ['postgres://u:p%40ss@db:5433/shop', { engine: 'postgres', user: 'u', password: 'p@ss', hosts: 'db:5433' }],
    ['postgresql+asyncpg://u:p@ss#1?@db/shop', { password: 'p@ss#1?', hosts: 'db', database: 'shop' }],
    ['postgres://u:a/b+c=@db/shop', { password: 'a/b+c=', hosts: 'db' }],
    ['postgres://u:100%@db/shop', { password: '100%' }],
    ['postgres://u@server:pw@db/shop', { user: 'u@server', password: 'pw', hosts: 'db' }],
    ['postgresql://%2Frun%2Fpostgresql/shop', { user: undefined, hosts: '/run/postgresql' }],
    [
      'jdbc:mysql://db:3307/shop?user=u&password=a+b@c',
      { engine: 'mysql', user: 'u', password: 'a+b@c', hosts: 'db:3307' },
    ],
    ['mysql2://u@[::1]:3307/shop', { engine: 'mysql', hosts: '[::1]:3307' }],
    ["host=db dbname='my shop' user=u password='a\\'b'", { engine: 'postgres', database: 'my shop', password: "a'b" }],
    ['file:./dev.db?connection_limit=1', { engine: 'sqlite', database: './dev.db' }],
    ['sqlite:///data/app.db', { database: 'data/app.db' }],
    ['duckdb:////data/app.duckdb', { engine: 'duckdb', database: '/data/app.duckdb' }],
  ])('reads %s', (url, parts) => {
    expect(parseDatabaseUrl(url, 'URL')).toMatchObject(parts);
  });

  it('gives psql what it knows, and no password', () => {
    const url = parseDatabaseUrl("postgres://u:secret@a:1,b:2/it's?schema=app&sslmode=require&password=secret", 'URL');
    expect(connectionString(url)).toBe(
      "host='a,b' port='1,2' user='u' dbname='it\\'s' connect_timeout='10' sslmode='require' client_encoding='UTF8'",
    );
  });
});

describe('db commands without a usable connection', () => {
  const two = { sales: { urlEnv: 'SALES_URL' }, events: { file: 'events.db' } };
  const nowhere = 'postgres://u:hunter2@/shop?host=/nonexistent';

  it.each([
    [{}, ['check'], {}, 'No database was found'],
    [{}, ['check'], { DATABASE_URL: 'mongodb://u:hunter2@db/shop' }, 'DATABASE_URL is a mongodb URL'],
    [{}, ['check'], { DATABASE_URL: nowhere, PATH: '' }, 'psql is not on PATH'],
    [{}, ['check'], { DATABASE_URL: nowhere }, /Cannot query DATABASE_URL: .*nonexistent|psql is not on PATH/],
    [{}, ['schema', '--url', 'notes.txt'], {}, 'neither a SQLite nor a DuckDB database'],
    [{}, ['schema', '--url', ''], {}, '--url is empty'],
    [two, ['check'], {}, 'Name one of the analysts: sales, events'],
    [two, ['check', 'sales'], {}, 'SALES_URL is not set'],
    [two, ['schema', 'events'], {}, 'no database file at'],
    [two, ['check', 'constructor'], {}, 'No analyst is named "constructor"'],
    [two, ['check', 'sales', '--url', nowhere], {}, 'not both'],
    [{ a: { engine: 'mysql', urlEnv: 'A' } }, ['check'], { A: nowhere }, "the analyst's engine is MySQL"],
    [{}, ['role', '--engine', 'postgres', '--database', 'a\nDROP TABLE t;'], {}, 'control character'],
    [{}, ['role', '--engine', 'postgres', '--database', nowhere], {}, 'takes a name, not a URL'],
    [{}, ['role', '--engine', 'mysql', '--database', 'a', '--role', 'r'.repeat(33)], {}, 'limit of 32'],
    [{}, ['role', '--engine', 'sqlite', '--database', 'a.db', '--role', 'r'], {}, 'has no logins'],
  ])('with analysts %j, db %j names the cause', (analysts, args, env, cause) => {
    const project = scratchProject({
      'notes.txt': 'These are not tables.',
      '.claude/hooks/hookrail/guard.cjs': '',
      '.claude/hookrail.json': JSON.stringify({ version: 1, analysts }),
    });
    Object.assign(project.env, env);
    const { status, stderr } = project.run('db', ...args);
    expect(status).toBe(2);
    expect(stderr).toMatch(cause);
    expect(stderr).not.toContain('hunter2');
  });
});
