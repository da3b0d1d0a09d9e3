import { spawnSync } from 'node:child_process';

export function quantile(samples: number[], share: number): number {
  return samples.toSorted((left, right) => left - right)[Math.floor((samples.length - 1) * share)] ?? Number.NaN;
}

export const median = (samples: number[]): number => quantile(samples, 0.5);

export function shuffled<Item>(items: Item[]): Item[] {
  return items
    .map((item) => ({ item, order: Math.random() }))
    .sort((left, right) => left.order - right.order)
    .map(({ item }) => item);
}

export function milliseconds(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

export interface Job {
  words: string[];
  cwd: string;
  env: Record<string, string>;
  input?: string;
  /** The exit codes that mean it did its work. */
  exits?: number[];
}

export function timeJob({ words: [program = '', ...args], exits = [0], ...options }: Job): number {
  return milliseconds(() => {
    const { status, stderr } = spawnSync(program, args, { ...options, stdio: ['pipe', 'ignore', 'pipe'] });
    if (!exits.includes(status ?? -1)) throw new Error(`${program} ${args.at(-1)} exited with ${status}: ${stderr}`);
  });
}

/** Peak resident memory in megabytes, from GNU time. */
export function peakMemory({ words, exits: _, ...options }: Job): number {
  const { stderr } = spawnSync('/usr/bin/time', ['-f', '%M', ...words], {
    ...options,
    stdio: ['pipe', 'ignore', 'pipe'],
  });
  return Number(String(stderr).trim().split('\n').at(-1)) / 1024;
}

/** Times all jobs once a round, in a new order each round, after one round of warming up. */
export function interleave<Key>(jobs: Map<Key, Job>, rounds: number): Map<Key, number[]> {
  const samples = new Map([...jobs.keys()].map((key): [Key, number[]] => [key, []]));
  for (let round = -1; round < rounds; round++) {
    for (const [key, job] of shuffled([...jobs])) {
      const time = timeJob(job);
      if (round >= 0) samples.get(key)?.push(time);
    }
  }
  return samples;
}

export function printTable(title: string, header: string[], rows: string[][]): void {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  console.log(
    [`\n### ${title}\n`, line(header), line(header.map((_, index) => (index ? '--:' : '---'))), ...rows.map(line)].join(
      '\n',
    ),
  );
}
