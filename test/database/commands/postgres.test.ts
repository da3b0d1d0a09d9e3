import { execa } from 'execa';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { scratchProject } from '../../support/project.ts';
import { describeEngine, type Server, startPostgres } from '../../support/servers.ts';
import { accounts, check, db, hiddenIn, ids, password, roleHiding, writes } from './cli.ts';

const shop = `
  CREATE TYPE status AS ENUM ('new', 'paid');
  CREATE TABLE "User" (id serial PRIMARY KEY, email varchar(80) NOT NULL UNIQUE);
  CREATE TABLE orders (id int PRIMARY KEY, "userId" int REFERENCES "User", state status, at timestamptz);
  CREATE SCHEMA sales;
  CREATE TABLE sales.lines (order_id int, n int, PRIMARY KEY (order_id, n)) PARTITION BY HASH (order_id);
  CREATE TABLE sales.lines_0 PARTITION OF sales.lines FOR VALUES WITH (MODULUS 1, REMAINDER 0);
  CREATE VIEW paid AS SELECT id FROM orders WHERE state = 'paid';
  COMMENT ON TABLE orders IS E'One per basket\\n\`\`\`\\n# Heading \\x1b[2J';
  INSERT INTO orders (id) SELECT generate_series(1, 1200);
  INSERT INTO sales.lines VALUES (1, 1);
  ANALYZE orders, sales.lines;`;

describeEngine('postgres', 'db commands on PostgreSQL', () => {
  let server: Server;
  const url = (user: string): string => server.url('shop', { user, password });
  const as = (user: string, input: string) =>
    execa('psql', ['-XqAt', '-v', 'ON_ERROR_STOP=1', url(user)], { input, reject: false });

  async function addReader(role: string, extra = ''): Promise<void> {
    await server.sql(db('role', '--engine', 'postgres', '--database', 'shop', '--role', role), 'shop');
    await server.sql(`ALTER ROLE "${role.replaceAll('"', '""')}" PASSWORD '${password}'; ${extra}`, 'shop');
  }

  beforeAll(async () => {
    server = await startPostgres();
    await server.sql(`CREATE ROLE app LOGIN PASSWORD '${password}'; CREATE DATABASE shop OWNER app;`);
    await server.sql(`REVOKE CREATE ON SCHEMA public FROM PUBLIC; GRANT ALL ON SCHEMA public TO app;`, 'shop');
    await server.sql(`SET ROLE app; ${shop}`, 'shop');
  });
  afterAll(() => server.stop());

  it('makes a role that reads present and future tables, and cannot write', async () => {
    await addReader('reader', 'SET ROLE app; CREATE SCHEMA later; CREATE TABLE later.t AS SELECT 7 AS n;');
    const reads = 'SELECT count(*) FROM orders; TABLE later.t; SHOW statement_timeout; SHOW transaction_read_only;';
    expect((await as('reader', reads)).stdout).toBe('1200\n7\n30s\non');
    for (const write of [
      'DELETE FROM orders',
      'CREATE TABLE t ()',
      'DROP VIEW paid',
      `SELECT nextval('"User_id_seq"')`,
    ]) {
      expect((await as('reader', `BEGIN READ WRITE; ${write}; COMMIT;`)).stderr).toMatch(
        /permission denied|must be owner/,
      );
    }
    expect(check(url('reader'))).toMatchObject({ canWrite: false, risks: [{ id: 'temp' }, { id: 'large-objects' }] });
    await server.sql('DROP SCHEMA later CASCADE', 'shop');
  });

  it('keeps an awkward role name as a name', async () => {
    const role = `a"b'; --$$\\ :x {{role}}`;
    await addReader(role);
    expect((await as(role, 'SELECT current_user, count(*) FROM orders')).stdout).toBe(`${role}|1200`);
  });

  it('creates nothing when the script is run in another database', async () => {
    const script = db('role', '--engine', 'postgres', '--database', 'shop', '--role', 'lost');
    await expect(server.sql(script)).rejects.toThrow('Run this in the database shop');
    expect(await server.sql(`SELECT count(*) FROM pg_roles WHERE rolname = 'lost'`)).toBe('0');
  });

  it('tells an owner and a superuser from it', () => {
    expect(writes(check(url('app'))).map((risk) => risk.problem)).toContain('It owns table public.orders.');
    expect(check(server.url('shop')).risks).toMatchObject([{ level: 'write', id: 'attribute' }]);
  });

  it.each([
    ['a single column grant', 'GRANT UPDATE (state) ON orders TO $', 'UPDATE (state) on TABLE public.orders'],
    ['a sequence', 'GRANT USAGE ON "User_id_seq" TO $', 'USAGE on SEQUENCE'],
    ['a schema', 'GRANT CREATE ON SCHEMA sales TO $', 'CREATE on SCHEMA sales'],
    ['a built-in role', 'GRANT pg_write_all_data TO $', 'member of pg_write_all_data'],
    ['the owner without INHERIT', 'ALTER ROLE $ NOINHERIT; GRANT app TO $', '(through app)'],
    [
      'an inherited role',
      'CREATE ROLE editor; GRANT DELETE ON orders TO editor; CREATE ROLE staff IN ROLE editor; GRANT staff TO $',
      'DELETE on TABLE public.orders (through editor)',
    ],
  ])('finds %s, and its fix works', async (title, grant, problem) => {
    const role = title.toLowerCase().replace(/\W/g, '_');
    await addReader(role, grant.replaceAll('$', role));
    const [first] = writes(check(url(role)));
    expect(first?.problem).toContain(problem);
    await server.sql(first?.fix ?? '', 'shop');
    expect(writes(check(url(role)))).toEqual([]);
  });

  it('warns of lesser risks without failing, and uses no transaction id', async () => {
    await addReader(
      'risky',
      `ALTER ROLE risky RESET ALL; ALTER TABLE "User" ENABLE ROW LEVEL SECURITY; REVOKE SELECT ON paid FROM risky;
       CREATE FUNCTION purge() RETURNS void SECURITY DEFINER LANGUAGE sql AS 'DELETE FROM orders';`,
    );
    const nextId = 'SELECT pg_snapshot_xmax(pg_current_snapshot())';
    const before = await server.sql(nextId);
    const report = check(url('risky'));
    expect(await server.sql(nextId)).toBe(before);
    expect(report.canWrite).toBe(false);
    expect(ids(report).join(' ')).toBe(
      'definer row-security unreadable no-timeout no-read-only-default temp large-objects',
    );
  });

  it("takes an application's URL", () => {
    expect(check(`${url('app').replace('postgresql', 'postgresql+psycopg')}&schema=public`).login).toBe('app');
  });

  it('leaves credentials and hideColumns out of the grants, and warns of a login that can read them', async () => {
    await server.sql(accounts, 'shop');
    await server.sql(roleHiding('postgres', 'shop', 'careful'), 'shop');
    await server.sql(`ALTER ROLE careful PASSWORD '${password}'`);
    expect((await as('careful', 'SELECT id, token_count FROM accounts; SELECT count(*) FROM orders')).stdout).toBe(
      '1|7\n1200',
    );
    for (const read of [
      'passwordHash AS p FROM accounts',
      'phone FROM accounts',
      'to_jsonb(a) FROM accounts a',
      'k.key FROM api_keys k',
    ]) {
      expect((await as('careful', `SELECT ${read}`)).stderr).toContain('permission denied');
    }
    const [careful, owner] = [check(url('careful')), check(server.url('shop'))];
    await server.sql('DROP TABLE accounts, api_keys', 'shop');
    expect(hiddenIn(careful)).toEqual([]);
    expect(hiddenIn(owner)).toEqual(['accounts.passwordhash', 'api_keys.key']);
  });

  it('gives the cause of a failed login without the password', () => {
    const result = scratchProject().run(
      'db',
      'check',
      '--url',
      server.url('shop', { user: 'app', password: 'hunter2' }),
    );
    expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('authentication failed') });
    expect(result.stderr).not.toContain('hunter2');
  });

  it('summarises the schema', () => {
    const lines = db('schema', '--url', url('app')).split('\n');
    expect(lines.slice(lines.indexOf('```text') + 1, lines.indexOf('```'))).toEqual([
      '"User": id integer! PK, email varchar(80)! UNIQUE',
      'orders (1,200 rows) /* One per basket ``` # Heading \\u001b[2J */: id integer! PK, "userId" integer -> "User"(id), state status, at timestamptz',
      'paid (view): id integer',
      'sales.lines (partitioned table, 1 row): order_id integer!, n integer!; (order_id, n) PK',
    ]);
    expect(lines).toContain('status: "new", "paid"');
  });
});
