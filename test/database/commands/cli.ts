import { expect } from 'vitest';
import type { Check } from '../../../cli/db/check.ts';
import { scratchProject } from '../../support/project.ts';

/** Needs escaping in a URL, an option file, SQL and a shell. */
export const password = `p@ss:/w#rd %"\\ ?&$`;

/** The output of a `hookrail db` command that must succeed. */
export function db(...args: string[]): string {
  const result = scratchProject().run('db', ...args);
  expect(result).toMatchObject({ status: 0, stderr: '' });
  return result.stdout;
}

export function check(url: string): Check {
  const result = scratchProject().run('db', 'check', '--json', '--url', url);
  expect(result.stderr).toBe('');
  const report = JSON.parse(result.stdout) as Check;
  expect(result.status).toBe(report.canWrite ? 1 : 0);
  return report;
}

export const accounts = `
  CREATE TABLE accounts (id int, passwordHash text, token_count int, phone text);
  INSERT INTO accounts VALUES (1, 'x', 7, 'y');
  CREATE TABLE api_keys AS SELECT 'k' AS "key";`;

/** The script of `db role` in a project that also hides accounts.phone. */
export function roleHiding(engine: string, database: string, role: string): string {
  const project = scratchProject({
    '.claude/hooks/hookrail/guard.cjs': '',
    '.claude/hookrail.json': JSON.stringify({
      version: 1,
      analysts: { a: { hideColumns: ['accounts.phone', "o'; \\"] } },
    }),
  });
  return project.run('db', 'role', '--engine', engine, '--database', database, '--role', role).stdout;
}

export const hiddenIn = (report: Check): string[] =>
  report.risks.flatMap(({ id, problem }) => (id === 'hidden-column' ? (/read (\S+),/.exec(problem)?.[1] ?? '') : []));
export const writes = (report: Check): Check['risks'] => report.risks.filter((risk) => risk.level === 'write');
export const ids = (report: Check): string[] => report.risks.map((risk) => risk.id);
