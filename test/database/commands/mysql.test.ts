import { execa } from 'execa';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { cli, scratchProject } from '../../support/project.ts';
import { describeEngine, type Server, startMysql } from '../../support/servers.ts';
import { accounts, check, db, hiddenIn, password, roleHiding, writes } from './cli.ts';

const shop = `
  CREATE TABLE customers (id int PRIMARY KEY, \`e mail\` varchar(80) NOT NULL UNIQUE COMMENT 'Café "login"');
  CREATE TABLE orders (id int PRIMARY KEY, customer_id int, state enum('new', 'paid'),
    FOREIGN KEY (customer_id) REFERENCES customers (id)) COMMENT 'One per basket';
  CREATE VIEW paid AS SELECT state FROM orders WHERE state = 'paid';
  INSERT INTO orders (id) VALUES (1), (2), (3);
  ANALYZE TABLE orders;`;
const identified = `IDENTIFIED BY '${password.replace('\\', '\\\\')}'`;

describeEngine('mysql', 'db commands on MySQL or MariaDB', () => {
  let server: Server;
  const url = (user: string): string => server.url('my_shop', { user, password });

  const as = (user: string, input: string, secret = password) =>
    execa('mysql', ['--no-defaults', '-N', `--socket=${server.folder}/mysql.sock`, `--user=${user}`, 'my_shop'], {
      input,
      env: { MYSQL_PWD: secret },
      reject: false,
    });
  /** The server's HOME has a .my.cnf that logs in as root. */
  const query = (DATABASE_URL: string, input: string) =>
    execa('node', [cli, 'query'], {
      input,
      cwd: scratchProject().root,
      env: { ...server.env, DATABASE_URL },
      reject: false,
    });

  async function addReader(role: string, extra = ''): Promise<void> {
    await server.sql(db('role', '--engine', 'mysql', '--database', 'my_shop', '--role', role));
    await server.sql(`ALTER USER \`${role.replaceAll('`', '``')}\` ${identified} ACCOUNT UNLOCK; ${extra}`, 'my_shop');
  }

  beforeAll(async () => {
    server = await startMysql();
    await server.sql(`CREATE DATABASE my_shop; CREATE DATABASE myxshop; CREATE TABLE myxshop.t (n int);
      CREATE USER app ${identified}; GRANT ALL ON my_shop.* TO app; USE my_shop; ${shop}`);
  });
  afterAll(() => server.stop());

  it('makes a role that reads present and future tables, and cannot write', async () => {
    await addReader('reader', 'CREATE TABLE later AS SELECT 7 AS n;');
    expect((await as('reader', 'SELECT count(*) FROM orders; SELECT n FROM later;')).stdout).toBe('3\n7');
    for (const refused of [
      'DELETE FROM orders',
      'CREATE TABLE t (n int)',
      'DROP VIEW paid',
      'SELECT n FROM myxshop.t',
    ]) {
      expect(await as('reader', refused)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('denied') });
    }
    const isMariadb = (await server.sql('SELECT version()')).includes('MariaDB');
    expect(check(url('reader'))).toMatchObject({ canWrite: false, risks: isMariadb ? [] : [{ id: 'no-timeout' }] });
    await server.sql('DROP TABLE my_shop.later');
  });

  it('leaves the login locked until it has a password', async () => {
    await server.sql(db('role', '--engine', 'mysql', '--database', 'my_shop', '--role', 'fresh'));
    const result = await as('fresh', 'SELECT 1', '');
    expect(result.stderr).toContain('locked');
  });

  it('keeps an awkward role name as a name', async () => {
    const role = 'a`b"; -- TO x, y';
    await addReader(role);
    expect(check(url(role))).toMatchObject({ login: `${role}@%`, canWrite: false });
  });

  it('tells an owner from it, and never shows a password hash', () => {
    const report = check(url('app'));
    expect(writes(report)).toMatchObject([{ problem: 'It holds ALL PRIVILEGES on `my_shop`.*.' }]);
    expect(JSON.stringify(report)).not.toMatch(/\*[0-9A-F]{40}/);
    expect(check(server.url('my_shop')).canWrite).toBe(true);
  });

  it.each([
    ['a single column grant', 'GRANT SELECT (id, state), UPDATE (state) ON orders TO $', 'UPDATE (`state`) on'],
    ['server files', 'GRANT FILE ON *.* TO $', 'FILE on *.*'],
    [
      'an inherited role',
      'CREATE ROLE editor, staff; GRANT DELETE ON orders TO editor; GRANT editor TO staff; GRANT staff TO $',
      'DELETE on `my_shop`.`orders` (through `staff`',
    ],
  ])('finds %s, and its fix works', async (title, grant, problem) => {
    const role = title.replaceAll(' ', '_');
    await addReader(role, grant.replace('$', role));
    const found = writes(check(url(role)));
    expect(found).toMatchObject([{ problem: expect.stringContaining(problem) }]);
    await server.sql(found[0]?.fix ?? '');
    expect(writes(check(url(role)))).toEqual([]);
  });

  it('warns of lesser risks without failing', async () => {
    await addReader(
      'risky',
      `CREATE FUNCTION answer() RETURNS int DETERMINISTIC RETURN 1; CREATE VIEW calls AS SELECT answer() AS n;
       GRANT EXECUTE ON FUNCTION answer TO risky;`,
    );
    const report = check(url('risky'));
    await server.sql('DROP VIEW my_shop.calls');
    expect(report.canWrite).toBe(false);
    expect(report.risks.map((risk) => risk.id)).toEqual(expect.arrayContaining(['lesser-grant', 'definer']));
  });

  it('summarises the schema for a login that can only read', async () => {
    await addReader('viewer');
    const lines = db('schema', '--url', url('viewer')).replaceAll('int(11)', 'int').split('\n');
    expect(lines.slice(lines.indexOf('```text') + 1, lines.indexOf('```'))).toEqual([
      'customers (0 rows): id int! PK, `e mail` varchar(80)! UNIQUE /* Café "login" */',
      "orders (3 rows) /* One per basket */: id int! PK, customer_id int -> customers(id), state enum('new','paid')",
      "paid (view): state enum('new','paid')",
    ]);
  });

  it('leaves credentials and hideColumns out of the grants, and warns of a login that can read them', async () => {
    await server.sql(accounts, 'my_shop');
    await server.sql(roleHiding('mysql', 'my_shop', 'careful'));
    await server.sql(`ALTER USER careful ${identified} ACCOUNT UNLOCK`);
    expect((await as('careful', 'SELECT id, token_count FROM accounts; SELECT count(*) FROM orders')).stdout).toBe(
      '1\t7\n3',
    );
    for (const read of ['passwordHash AS p FROM accounts', 'phone FROM accounts', 'k.key FROM api_keys k']) {
      expect((await as('careful', `SELECT ${read}`)).stderr).toContain('denied');
    }
    const [careful, owner] = [check(url('careful')), check(url('app'))];
    await server.sql('DROP TABLE accounts, api_keys', 'my_shop');
    expect(hiddenIn(careful)).toEqual([]);
    expect(hiddenIn(owner)).toEqual(['accounts.passwordHash', 'api_keys.key']);
    expect(
      await server.sql("SELECT routine_name FROM information_schema.routines WHERE routine_name LIKE 'hookrail%'"),
    ).toBe('');
  });

  it('logs in as the URL says, whatever ~/.my.cnf holds', async () => {
    const { stdout } = await query(url('app'), 'SELECT current_user() AS login, database() AS db');
    expect(stdout).toBe('login | db\napp@% | my_shop\n(1 row)');
  });

  it.each([
    ['mysql://app:hunter2@db:port/shop', 'DATABASE_URL is not a database URL'],
    ['mysql://app:hunter2@/shop?socket=/nonexistent', 'Cannot query DATABASE_URL'],
    ['mysql:///shop?socket=/nonexistent', 'DATABASE_URL names no user'],
  ])('names the cause with the URL "%s"', async (value, message) => {
    const result = await query(value, 'SELECT 1');
    expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
    expect(result.stderr).not.toContain('hunter2');
  });
});
