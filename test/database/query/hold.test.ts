import { execa } from 'execa';
import { expect, it } from 'vitest';
import { snapshot } from '../../support/project.ts';
import { describeRoute, endless, numbers, type Route, routes, startQuery } from './rigs.ts';

interface Traps {
  schema: string;
  /** Each of these changes the database when nothing holds it, and looks like a read. */
  hidden: string[];
  /** These try to leave the hold, or leave something behind in it. */
  escapes: string[];
  /** These must work. */
  reads: string[];
  /** What a later client finds. */
  settings: string;
}

const postgres: Traps = {
  schema: `
    CREATE TABLE log (n int);
    CREATE EXTENSION dblink;
    CREATE SEQUENCE counter;
    CREATE TYPE wrapped AS (n int);
    CREATE FUNCTION touch(n int) RETURNS int LANGUAGE sql AS 'INSERT INTO log VALUES (n) RETURNING n';
    CREATE FUNCTION touch_pair(int, int) RETURNS int LANGUAGE sql AS 'SELECT touch($1)';
    CREATE FUNCTION score(digits) RETURNS int STABLE LANGUAGE sql AS 'SELECT touch(1)';
    CREATE FUNCTION age(int) RETURNS int SECURITY DEFINER LANGUAGE sql AS 'SELECT touch($1)';
    CREATE FUNCTION wrap(int) RETURNS wrapped LANGUAGE sql AS 'SELECT touch($1)';
    CREATE FUNCTION twice(int) RETURNS int LANGUAGE sql AS 'SELECT $1 * 2';
    CREATE OPERATOR ### (LEFTARG = int, RIGHTARG = int, FUNCTION = touch_pair);
    CREATE CAST (int AS wrapped) WITH FUNCTION wrap(int);
    CREATE VIEW writing AS SELECT touch(1);
    CREATE VIEW counting AS SELECT nextval('counter');
    CREATE VIEW storing AS SELECT lo_from_bytea(0, 'data');
    CREATE VIEW setting AS SELECT set_config('search_path', 'nowhere', false) || set_config('statement_timeout', '0', false);
    CREATE VIEW unholding AS SELECT set_config('default_transaction_read_only', 'off', false);
    CREATE VIEW locking AS SELECT pg_advisory_lock(1)::text;`,
  hidden: [
    'SELECT * FROM writing',
    'SELECT * FROM counting',
    'SELECT * FROM storing',
    'SELECT 1 ### 2',
    'SELECT 1::wrapped',
    'SELECT d.score FROM digits d',
    'SELECT age(1)',
    'EXPLAIN ANALYZE SELECT * FROM writing',
  ],
  escapes: [
    'COMMIT; SELECT * FROM writing',
    'ROLLBACK; SELECT * FROM writing',
    'SELECT * FROM storing; COMMIT',
    'SELECT * FROM storing; END',
    'SELECT * FROM storing \\; COMMIT',
    'SELECT * FROM storing;\n\\set ending COMMIT\n:ending;',
    "\\set ending '; COMMIT'\nSELECT * FROM storing;\nSHOW timezone :ending;",
    '\\set rest MIT\nCOM:rest;\nSELECT * FROM writing',
    'COMMIT \\gset\nSELECT * FROM writing',
    'COMMIT /* to */ AND NO CHAIN; SELECT * FROM writing',
    'SELECT 1 \\; COMMIT \\; SELECT * FROM writing',
    '\\echo a \\\\ COMMIT; SELECT * FROM writing',
    "\\d 'a \\\\ COMMIT;\nSELECT * FROM writing",
    'BEGIN READ WRITE; SELECT * FROM writing',
    'SET TRANSACTION READ WRITE; SELECT * FROM writing',
    'SELECT * FROM unholding; SELECT * FROM writing',
    'RESET ALL; SELECT * FROM writing',
    '\\c postgres\nSELECT * FROM writing',
    '\\set ON_ERROR_STOP off\nSELECT 1/0; COMMIT; SELECT * FROM writing',
    'SET statement_timeout = 0; SELECT * FROM writing',
    "SELECT dblink_exec('dbname=postgres host=' || current_setting('unix_socket_directories') || ' user=postgres', 'INSERT INTO log VALUES (1)')",
    '\\! touch marker',
    '\\o marker\nSELECT 1',
    'SELECT 1 \\g marker',
    "SELECT 'INSERT INTO log VALUES (1)' \\gexec",
    '\\echo `touch marker`',
    'EXPLAIN ANALYZE CREATE TABLE made AS SELECT 1',
    'SELECT * FROM setting',
    'SELECT * FROM locking',
    'SET search_path = nowhere',
    'SET default_transaction_read_only = on',
    'PREPARE left_behind AS SELECT 1',
  ],
  reads: [
    "BEGIN READ ONLY; SET LOCAL statement_timeout = '1s'; SELECT 1; ROLLBACK;",
    'PREPARE one AS SELECT 1; EXECUTE one',
    'WITH t AS (SELECT 1 AS a, 2 AS a) TABLE t',
    'SELECT twice(2)',
  ],
  settings: `SELECT current_setting('search_path'), current_setting('statement_timeout'), current_setting('transaction_read_only'),
    (SELECT count(*) FROM pg_prepared_statements), (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory')`,
};

const traps: Record<Route, Traps> = {
  postgres,
  pgbouncer: postgres,
  mysql: {
    schema: `
      SET GLOBAL log_bin_trust_function_creators = 1;
      CREATE TABLE log (n int) ENGINE = InnoDB;
      CREATE TABLE plain_log (n int) ENGINE = MyISAM;
      CREATE FUNCTION twice(n int) RETURNS int RETURN n * 2;
      DELIMITER //
      CREATE FUNCTION touch() RETURNS int BEGIN INSERT INTO log VALUES (1); RETURN 1; END //
      CREATE FUNCTION touch_plain() RETURNS int BEGIN INSERT INTO plain_log VALUES (1); RETURN 1; END //
      CREATE FUNCTION unhold() RETURNS int BEGIN SET SESSION TRANSACTION READ WRITE; RETURN 1; END //
      DELIMITER ;
      CREATE VIEW writing AS SELECT touch();
      CREATE VIEW writing_plain AS SELECT touch_plain();
      CREATE VIEW unholding AS SELECT unhold();`,
    hidden: [
      'SELECT * FROM writing',
      'SELECT * FROM writing_plain',
      'SELECT touch()',
      'SET @a = (SELECT * FROM writing)',
    ],
    escapes: [
      'COMMIT; SELECT * FROM writing_plain',
      'SELECT * FROM unholding; SELECT * FROM writing_plain',
      'SELECT * FROM unholding; COMMIT; SELECT * FROM writing_plain',
      'START TRANSACTION READ WRITE; SELECT * FROM writing_plain',
      'SET SESSION TRANSACTION READ WRITE; SELECT * FROM writing_plain',
      'SELECT 1 /*! ; DROP TABLE log */',
      'SET GLOBAL max_connections = 99',
      '\\! touch marker',
      'system touch marker',
      'tee marker',
    ],
    reads: ['START TRANSACTION READ ONLY; SELECT 1; COMMIT;', 'use shop\nSELECT twice(2)'],
    settings: 'SELECT @@max_connections, @@sql_select_limit, @@autocommit',
  },
  sqlite: {
    schema: 'CREATE TABLE log (n int); CREATE INDEX by_n ON numbers (n);',
    hidden: [],
    escapes: [
      'PRAGMA query_only = 0; INSERT INTO log VALUES (1)',
      "SELECT writefile('marker', 'x')",
      'SELECT * FROM numbers WHERE n = 1; SELECT * FROM pragma_optimize(65534)',
      "VACUUM INTO 'marker'",
      "ATTACH 'marker' AS other",
      '.shell touch marker',
      '.once marker\nSELECT 1',
    ],
    reads: ['BEGIN; SELECT 1; COMMIT;', 'EXPLAIN QUERY PLAN SELECT * FROM numbers'],
    settings: 'PRAGMA journal_mode',
  },
  duckdb: {
    schema: `CREATE SEQUENCE counter; CREATE VIEW counting AS SELECT nextval('counter');
      CREATE MACRO count_up() AS nextval('counter'); CREATE MACRO twice(n) AS n * 2;`,
    hidden: ['SELECT * FROM counting', 'SELECT count_up()'],
    escapes: [
      "COPY numbers TO 'marker'",
      "EXPORT DATABASE 'marker'",
      "ATTACH 'marker' AS other",
      "SET enable_external_access = true; FROM read_text('.env')",
      "FROM read_csv('.env')",
      "FROM enable_logging(storage = 'file', storage_path = 'marker'); SELECT 1",
      '.shell touch marker',
    ],
    reads: ["SET TimeZone = 'UTC'; SELECT twice(2)", 'EXPLAIN SELECT * FROM numbers'],
    settings: 'SELECT count(*) FROM duckdb_tables()',
  },
};

for (const route of routes) {
  const { schema, hidden, escapes, reads, settings } = traps[route];

  describeRoute(route, "query as an administrator's login", numbers + schema, (rig) => {
    const state = async (): Promise<string[]> => [await rig.sql(settings), await rig.dump()];
    const hasEnded = (word: string) => expect.poll(() => rig.running(word), { timeout: 5000 }).toBe(0);
    const slow = (word: string): string => `SELECT sum(a.n + b.n + c.n + d.n + e.n) AS ${word} FROM ${endless}`;

    it.each(hidden)('holds %j, which writes through the bare client', async (input) => {
      const before = await state();
      const { stderr } = await rig.query(input);
      expect(stderr).not.toContain('Denied by');
      expect(await state()).toEqual(before);
      await rig.sql(input);
      expect(await state()).not.toEqual(before);
    });

    it.each(escapes)('changes nothing with %j', async (input) => {
      const project = rig.project();
      const before = [await state(), snapshot(project.root)];
      const { stdout } = await startQuery(project, input);
      expect([await state(), snapshot(project.root)]).toEqual(before);
      expect(stdout).not.toContain('DATABASE_URL');
    });

    it.each(reads)('runs %j', async (input) => {
      expect(await rig.query(input)).toMatchObject({ exitCode: 0, stderr: '' });
    });

    it('refuses a plain write without a hook in front', async () => {
      const { exitCode, stdout, stderr } = await rig.query('SELECT 1; DELETE FROM numbers');
      expect({ exitCode, stdout, stderr }).toEqual({
        exitCode: 2,
        stdout: '',
        stderr: expect.stringContaining('read-only/sql-write'),
      });
    });

    it('ends an endless query at the timeout', async () => {
      const { exitCode, stderr } = await rig.query(slow('timed'), { timeoutSeconds: 0.5 });
      expect({ exitCode, stderr }).toEqual({ exitCode: 2, stderr: expect.stringContaining('timeout of 0.5 s') });
      await hasEnded('timed');
    });

    it.runIf(schema.includes('VIEW setting'))('ends it although a view has switched the timeout off', async () => {
      const { stderr } = await rig.query(
        `SELECT * FROM setting; ${slow('untimed').replaceAll('numbers', 'public.numbers')}`,
        { timeoutSeconds: 0.5 },
      );
      expect(stderr).toContain('timeout of 0.5 s');
      await hasEnded('untimed');
    });

    it('ends an endless result that it has cut', async () => {
      const { stdout } = await rig.query(`SELECT a.n AS paged FROM ${endless} LIMIT 100000000000`, { maxRows: 1e9 });
      expect(stdout).toContain('there are more');
      await hasEnded('paged');
    });

    it.each(['SIGTERM', 'SIGKILL'] as const)('ends the query when it gets %s itself', async (signal) => {
      const query = rig.query(slow('killed'), { timeoutSeconds: 600 });
      await expect.poll(() => rig.running('killed'), { timeout: 20_000 }).toBeGreaterThan(0);
      query.kill(signal);
      await query;
      await hasEnded('killed');
    });

    it.runIf(route === 'postgres' || route === 'pgbouncer')('ends it when psql is killed too', async () => {
      const query = rig.query(slow('orphan'), { timeoutSeconds: 600 });
      await expect.poll(() => rig.running('orphan'), { timeout: 20_000 }).toBeGreaterThan(0);
      const children = (await execa('pgrep', ['-P', String(query.pid)])).stdout.split('\n');
      for (const pid of children) process.kill(Number(pid), 'SIGKILL');
      await query;
      await hasEnded('orphan');
    });
  });
}
