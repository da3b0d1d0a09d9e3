import { type Fact, isChange } from '../../model/facts.ts';
import type { FileFact } from '../../model/file-facts.ts';
import { isKnown, startsWithHole, variableOf } from '../../model/holes.ts';
import type { Rule } from '../../model/rule.ts';
import { realPathOf } from '../../paths/locate.ts';
import { isInside, resolve } from '../../paths/paths.ts';
import type { AnalystContext } from './context.ts';

export const fileWrite: Rule<AnalystContext> = {
  id: 'read-only/file-write',
  decision: 'deny',
  summary: 'Writing or deleting files, except new data files under `exportDir`',
  check(fact, context) {
    const { exportDir } = context.analyst;
    const exported = fact.kind === 'connection' && fact.query?.exported;
    if (exported && !exportDir) return `This would write ${exported}, and this agent may not change files.`;
    if (!isChange(fact) || isExport(fact, context)) return undefined;
    return exportDir
      ? `This would change ${fact.path}. This agent may only create new .csv, .tsv, .json, .txt, .md or .parquet files in ${exportDir}.`
      : `This would change ${fact.path}, and this agent may not change files.`;
  },
  instead: 'Print the result and put it in your answer.',
  examples: {
    stops: ['psql -c "SELECT 1" > result.txt', 'rm notes.txt', `sqlite3 shop.db ".output rows.csv"`],
    passes: ['psql -c "SELECT 1" 2>/dev/null | head -5'],
  },
};

function isExport(fact: FileFact, { analyst, place, host }: AnalystContext): boolean {
  if (!analyst.exportDir || (fact.access !== 'write' && fact.access !== 'mkdir') || fact.remote || !isKnown(fact.path))
    return false;
  const path = fact.real ?? fact.path;
  const folder = realPathOf(resolve(place.root, analyst.exportDir), host);
  if (!isInside(path, folder)) return false;
  // A dangling symlink has no kind, but is listed.
  const [, parent = '', name = ''] = /^(.*)\/(.*)$/.exec(path) ?? [];
  if (fact.access === 'mkdir') return true;
  return (
    /\.(?:csv|tsv|json|jsonl|ndjson|txt|md|parquet)$/i.test(name) &&
    !/^(?:claude|agents)\b/i.test(name) &&
    !host.kind(path) &&
    !host.list(parent).includes(name)
  );
}

export const notARead: Rule<AnalystContext> = {
  id: 'read-only/unknown',
  decision: 'deny',
  summary:
    'Everything else that is not shown to be a read: other programs, interpreters, SQL that cannot be determined',
  check(fact, { mayLookAnywhere }) {
    if (fact.kind === 'unknown') return fact.reason;
    const isRead = ['file', 'inspect', 'sql', 'connection', 'run'].includes(fact.kind);
    if (fact.kind === 'credential') return 'This prints a credential, which does not count as a read.';
    if (!isRead) return 'This is not a read, and this agent may only read.';
    return mayLookAnywhere ? undefined : beyondDatabase(fact);
  },
  instead: 'Give literal SQL to the database client, and shape its output with head, sort, jq, or plain awk and sed.',
  examples: {
    stops: [`python3 -c "print(1)"`, `psql -c '\\! ls'`, 'psql -c "$QUERY"'],
    passes: [`psql -c '\\dt'`, 'for t in orders customers; do sqlite3 shop.db "SELECT count(*) FROM $t"; done'],
  },
};

function beyondDatabase(fact: Fact): string | undefined {
  if (fact.kind === 'inspect' && fact.subject === 'remote')
    return 'This looks at another system, and this agent keeps to its database.';
  const readsAnyFile =
    fact.kind === 'file' && fact.access === 'read' && startsWithHole(fact.path) && !variableOf(fact.path);
  return readsAnyFile ? 'The file it reads cannot be determined.' : undefined;
}
