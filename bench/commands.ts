import { execFileSync } from 'node:child_process';
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Contender, cli, write } from './contenders.ts';
import { interleave, type Job, median, peakMemory, printTable, timeJob } from './measure.ts';

function writeLog(path: string, count: number): void {
  writeFileSync(path, '');
  for (let start = 0; start < count; start += 10_000) {
    const lines = Array.from({ length: Math.min(count, 10_000) }, (_, offset) => {
      const serial = start + offset;
      const verdict = serial % 50 ? { decision: 'pass', rule: null } : { decision: 'deny', rule: 'git/force-push' };
      const ts = new Date(Date.UTC(2027, 0, 1) + serial * 50).toISOString();
      return JSON.stringify({
        ts,
        tool: 'Bash',
        cmd: `npm test -- --shard ${serial}`,
        cwd: '/app',
        session: 's',
        agent: null,
        ...verdict,
        id: `toolu_${serial}`,
      });
    });
    appendFileSync(path, `${lines.join('\n')}\n`);
  }
}

/** What users wait for at the terminal. */
export function benchCommands(contenders: Contender[], scratch: string): void {
  const { root, env } = contenders.find(({ name }) => name === 'project install') as Contender;
  const job = (...args: string[]): Job => ({ words: ['node', cli, ...args], cwd: root, env, exits: [0, 1] });
  for (const count of [10, 2000]) {
    const tables = Array.from(
      { length: count },
      (_, serial) => `CREATE TABLE t${serial} (id INTEGER PRIMARY KEY, name TEXT, parent INT REFERENCES t0);`,
    );
    execFileSync('sqlite3', [join(root, `${count}.db`)], { input: `BEGIN; ${tables.join('\n')} COMMIT;` });
    timeJob(job('add', 'analyst', `tables-${count}`, '--engine', 'sqlite', '--file', `${count}.db`, '--yes'));
  }
  const jobs = new Map([
    ['empty Node script', { ...job(), words: ['node', join(scratch, 'empty.cjs')] }],
    ['--help', job('--help')],
    ['explain', job('explain', 'psql -c "DELETE FROM orders"')],
    ['explain, 100 KB', job('explain', 'ls -la src | head -20;'.repeat(4500))],
    ['self-test', job('self-test')],
    [
      'init, with its self-test',
      { ...job(), words: ['sh', '-c', 'cd "$(mktemp -d "$1/init-XXXXXX")" && node "$0" init --yes', cli, scratch] },
    ],
    ['db schema, 10 tables', job('db', 'schema', 'tables-10')],
    ['db schema, 2,000 tables', job('db', 'schema', 'tables-2000')],
  ]);
  const times = [...interleave(jobs, 9)].map(([name, samples]) => [name, median(samples)] as const);
  printTable(
    'Commands',
    ['Command', 'ms', 'Empty Node starts'],
    times.map(([name, time]) => [name, time.toFixed(0), (time / (times[0]?.[1] ?? 1)).toFixed(1)]),
  );

  const log = join(root, '.claude/audit.jsonl');
  const rows = [1000, 1_000_000].flatMap((count) => {
    writeLog(log, count);
    const readers = new Map([
      ['jq', { ...job(), words: ['jq', '-r', '"\\(.ts) \\(.decision) \\(.tool) \\(.cmd)"', log] }],
      ['log', job('log')],
      ['log --denied', job('log', '--denied')],
      ['log --summary', job('log', '--summary')],
    ]);
    const samples = interleave(readers, 3);
    const ratio = (name: string): number => median(samples.get(name) ?? []) / median(samples.get('jq') ?? []);
    return [...readers].map(([name, reader]) => [
      `${name}, ${count.toLocaleString('en')} lines`,
      median(samples.get(name) ?? []).toFixed(0),
      ratio(name).toFixed(2),
      peakMemory(reader).toFixed(0),
    ]);
  });
  write(log, '');
  printTable('Reading the log', ['Reader', 'ms', 'Ratio to jq', 'Peak MB'], rows);
}
