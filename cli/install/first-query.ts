import { holdDefaults } from '../../hooks/describe/sql/hold.ts';
import { withSession } from '../../scripts/db/query/session.ts';
import { ownQuery } from '../../scripts/db/query/steps.ts';
import { quoteName } from '../../scripts/db/quoting.ts';
import type { Target } from '../db/connection.ts';

/** Runs a query as the analyst would, and throws a UserError if that fails. */
export function tryQuery(target: Target): Promise<void> {
  const settings = { connection: target, root: target.root, timeoutSeconds: holdDefaults.timeoutSeconds };
  return withSession(settings, (session) => session.run({ steps: [ownQuery(probeOf(target))] }, () => undefined));
}

/** A file is only read once a query needs something in it. */
function probeOf(target: Target): string {
  if ('url' in target) return 'SELECT 1';
  return `SELECT 1 FROM ${quoteName(target.tables?.[0]?.name ?? 'sqlite_master', target.engine)} LIMIT 1`;
}
