import type { Engine } from '../../model/engines.ts';

/** What an analyst gets where its config says nothing. */
export const holdDefaults = { timeoutSeconds: 30, maxRows: 200 } as const;

/** The flags under which a client's own engine refuses writes and ends a long query. */
export interface Hold {
  /** These go straight after the client's name. */
  before: string[];
  /** These go after the caller's own flags. */
  after: string[];
}

export interface HoldOptions {
  timeoutSeconds?: number;
  /** psql has no `-c` or `-f` of the caller's. Given ours, it would no longer read standard input by itself. */
  readsStdin?: boolean;
  /** DuckDB has no database file, and refuses `-readonly` without one. */
  inMemory?: boolean;
}

/** More than a fast machine manages, so that a limit counted in steps does not come before the timeout. */
const sqliteStepsPerMillisecond = 200_000;
const sqliteStepsPerCheck = 1_000_000;

const holds: Record<Engine, (milliseconds: number, options: HoldOptions) => Hold> = {
  // All of it lives in one transaction: behind PgBouncer, PGOPTIONS is refused or dropped, and a session's SET leaks.
  // It must never commit, since `lo_create` and `EXPLAIN ANALYZE CREATE TABLE` run even when it is read-only.
  postgres: (milliseconds, { readsStdin }) => ({
    before: [
      ...['-X', '-q', '-v', 'ON_ERROR_STOP=1', '-v', 'FETCH_COUNT=1000'],
      ...['-c', `BEGIN READ ONLY; SET LOCAL statement_timeout = ${milliseconds}`],
    ],
    after: [...(readsStdin ? ['-f', '-'] : []), '-c', 'ROLLBACK'],
  }),
  // The last --init-command wins. Only MariaDB reads /*M! */, and it skips comments for MySQL 5.7 and later.
  mysql: (milliseconds) => ({
    before: [],
    after: [
      '--quick',
      '--init-command=SET SESSION autocommit=0' +
        ` /*M! , tx_read_only=1, max_statement_time=${milliseconds / 1000} */` +
        ` /*!50700 , transaction_read_only=1, max_execution_time=${milliseconds} */`,
    ],
  }),
  // Neither embedded engine has a timeout. SQLite can at least count its steps.
  sqlite(milliseconds) {
    const checks = Math.ceil((milliseconds * sqliteStepsPerMillisecond) / sqliteStepsPerCheck);
    return { before: ['-readonly', '-cmd', `.progress ${sqliteStepsPerCheck} --limit ${checks} --quiet`], after: [] };
  },
  duckdb: (_, { inMemory }) => ({ before: inMemory ? [] : ['-readonly'], after: [] }),
};

export function holdFor(engine: Engine, options: HoldOptions): Hold {
  return holds[engine](Math.ceil((options.timeoutSeconds ?? holdDefaults.timeoutSeconds) * 1000), options);
}
