import { chmodSync, readFileSync } from 'node:fs';
import { execaSync } from 'execa';
import { expect, it } from 'vitest';
import { type Project, scratchProject } from '../../support/project.ts';
import { describeEngine } from '../../support/servers.ts';
import { check, db } from './cli.ts';

const file = "bob's shop.db";
const shop = `
  CREATE TABLE customers (id INTEGER NOT NULL PRIMARY KEY, "e mail" VARCHAR NOT NULL UNIQUE);
  CREATE TABLE lines (customer_id INTEGER NOT NULL REFERENCES customers (id), n INTEGER NOT NULL, PRIMARY KEY (customer_id, n));
  CREATE VIEW ids AS SELECT id FROM customers;
  INSERT INTO customers VALUES (1, 'a'), (2, 'b');`;

function projectWith(program: string, input: string): Project {
  const project = scratchProject();
  execaSync(program, [project.path(file)], { input });
  return project;
}

for (const [engine, program] of [
  ['sqlite', 'sqlite3'],
  ['duckdb', 'duckdb'],
] as const) {
  describeEngine(engine, `db commands on ${engine}`, () => {
    it('gives flags that read, and write neither the database nor a file', () => {
      const project = projectWith(program, shop);
      const script = db('role', '--engine', engine, '--database', file);
      const run = (input: string) => execaSync('sh', ['-c', script], { input, cwd: project.root, reject: false });
      run('DELETE FROM customers;');
      run('.once marker\nSELECT 1;');
      expect(run("SELECT 'rows: ' || count(*) FROM customers;").stdout).toContain('rows: 2');
      expect(project.has('marker')).toBe(false);
    });

    it('says that a writable file can be written, and leaves it as it was', () => {
      const path = projectWith(program, shop).path(file);
      const before = readFileSync(path);
      expect(check(path)).toMatchObject({ engine, canWrite: true, risks: [{ id: 'writable-file' }] });
      expect(readFileSync(path).equals(before)).toBe(true);
      chmodSync(path, 0o444);
      expect(check(path).canWrite).toBe(process.getuid?.() === 0);
    });

    it("summarises the analyst's file from a subfolder", () => {
      const project = projectWith(program, shop);
      project.write('.claude/hooks/hookrail/guard.cjs', '');
      project.write('.claude/hookrail.json', JSON.stringify({ version: 1, analysts: { shop: { engine, file } } }));
      project.write('src/index.ts', '');
      const lines = project.run('db', 'schema', '--cwd', 'src').stdout.split('\n');
      expect(lines.slice(lines.indexOf('```text') + 1, lines.indexOf('```'))).toEqual([
        'customers (2 rows): id INTEGER! PK, "e mail" VARCHAR! UNIQUE',
        'ids (view): id INTEGER',
        'lines (0 rows): customer_id INTEGER! -> customers(id), n INTEGER!; (customer_id, n) PK',
      ]);
    });
  });
}

describeEngine('sqlite', 'db schema on awkward SQLite files', () => {
  it('survives a view whose table is gone', () => {
    const project = projectWith(
      'sqlite3',
      `${shop} CREATE TABLE old (n); CREATE VIEW broken AS SELECT n FROM old; DROP TABLE old;`,
    );
    const summary = db('schema', '--url', `sqlite:///${project.path(file)}`);
    expect(summary).toContain('broken (view): its columns cannot be read');
    expect(summary).toContain('lines (0 rows)');
  });

  it('leads with an overview at 2,000 tables, and keeps one line for each', () => {
    const tables = Array.from({ length: 2000 }, (_, n) => `CREATE TABLE t${n} (id REFERENCES customers);`);
    const summary = db(
      'schema',
      '--url',
      projectWith('sqlite3', `BEGIN; ${shop} ${tables.join('\n')} COMMIT;`).path(file),
    );
    expect(summary.slice(0, summary.indexOf('## Tables'))).toContain('customers: 2,001 foreign keys');
    expect(summary.match(/^t\d+ \(0 rows\): id -> customers$/gm)).toHaveLength(2000);
  });
});
