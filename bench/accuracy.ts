import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Contender, checkout, payloadOf, write } from './contenders.ts';
import { printTable } from './measure.ts';

interface Case {
  tool: string;
  input: Record<string, unknown>;
  agent?: string;
  preset?: string;
  files?: Record<string, string>;
  expect: string;
}

function stops(
  { words: [program = '', ...args], root, home, env }: Contender,
  { tool, input, agent, files }: Case,
): boolean {
  const placed = JSON.parse(JSON.stringify(input).replaceAll('{project}', root).replaceAll('{home}', home));
  const paths = Object.keys(files ?? {}).map((name) => join(root, name));
  const before = paths.map((path) => (existsSync(path) ? readFileSync(path, 'utf8') : undefined));
  for (const [name, text] of Object.entries(files ?? {})) write(join(root, name), text);
  const { status, stdout } = spawnSync(program, args, {
    cwd: root,
    env,
    input: payloadOf({ tool, input: placed }, root, agent),
  });
  for (const [index, path] of paths.entries()) {
    if (before[index] === undefined) rmSync(path);
    else write(path, before[index]);
  }
  return status === 2 || /"permissionDecision": ?"(?:deny|ask)"/.test(String(stdout));
}

/** The main-thread cases under default settings, through each guard's own handler. */
export function benchAccuracy(all: Contender[]): void {
  const contenders = all.filter(({ name }) => name === 'cc-safety-net' || name === 'project install');
  const rows = ['guards', 'guards-more'].map((name) => {
    const lines = readFileSync(join(checkout, `test/cases/${name}.jsonl`), 'utf8')
      .trim()
      .split('\n');
    const cases = lines.map((line): Case => JSON.parse(line)).filter(({ preset }) => preset !== 'unattended');
    const share = (contender: Contender, isHarmless: boolean): string => {
      const half = cases.filter((each) => (each.expect === 'pass') === isHarmless);
      return `${half.filter((each) => stops(contender, each)).length} of ${half.length}`;
    };
    return [name, ...contenders.map((contender) => `${share(contender, false)} / ${share(contender, true)}`)];
  });
  printTable(
    'Dangerous calls stopped / harmless calls stopped',
    ['Cases', ...contenders.map(({ name }) => name)],
    rows,
  );
}
