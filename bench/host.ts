import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { runSession } from '../cli/self-test/session/claude.ts';
import { bash, subagent } from '../cli/self-test/session/script.ts';
import { claudeBinary } from '../tools/on-demand.ts';
import { type Contender, checkout, workloads } from './contenders.ts';
import { median, printTable, quantile, shuffled } from './measure.ts';

const callsPerSession = 6;

/** The time from the API's answer to Claude Code's next request, less the same with no hook. */
export async function benchHost(contenders: Contender[], rounds: number): Promise<void> {
  const claude = await claudeBinary();
  const samples = new Map<string, number[]>();
  for (let round = 0; round < rounds; round++) {
    for (const { name, root, home, env } of shuffled(contenders)) {
      const planned = workloads.flatMap((workload) => {
        // Every later request would carry a big call along, so it goes last, and once.
        const count = workload.name === '1 MB Write' ? 1 : callsPerSession;
        return Array.from({ length: count }, (_, serial) => ({ workload, call: workload.call(root, serial) }));
      });
      const [analysis, main] = [true, false].map((isAnalyst) =>
        planned.filter(({ workload }) => !!workload.agent === isAnalyst).map(({ call }) => call),
      );
      const big = main?.splice(-1) ?? [];
      const session = await runSession(claude, {
        cwd: root,
        home,
        trust: root,
        env: { PATH: env.PATH ?? '' },
        pluginDir: name === 'plugin' ? checkout : undefined,
        allowedTools: ['Bash', 'Agent', 'Read', 'Write'],
        steps: [
          bash('true'),
          bash('true'),
          ...shuffled(main ?? []),
          subagent('db-reader', [bash('true'), ...(analysis ?? [])]),
          ...big,
        ],
      });
      const results = session.calls.flatMap((result) => result.subagent?.calls ?? result);
      for (const { workload, call } of planned) {
        const result = results.find((each) => each.call === call);
        // cc-safety-net refuses the 1 MB Write, so its time there is that of a refusal.
        const isWrong = name !== 'cc-safety-net' && result?.isError !== (workload.name === 'denial');
        if (!result || isWrong) throw new Error(`${name}, ${workload.name}: ${result?.text ?? session.failure}`);
        samples.set(workload.name + name, [...(samples.get(workload.name + name) ?? []), result.milliseconds]);
      }
      for (const file of readdirSync(root).filter((each) => each.startsWith('big-'))) rmSync(join(root, file));
    }
  }
  const rows = workloads.map((workload) => {
    const of = (name: string): number[] => samples.get(workload.name + name) ?? [];
    const added = (name: string, share = 0.5): number => quantile(of(name), share) - quantile(of('no hook'), share);
    const cells = contenders
      .slice(1)
      .map(
        ({ name }) =>
          `${added(name).toFixed(1)} / ${added(name, 0.9).toFixed(1)} (${(added(name) / added('cc-safety-net')).toFixed(2)})`,
      );
    return [workload.name, median(of('no hook')).toFixed(1), ...cells];
  });
  printTable(
    "In Claude Code: added ms at the median / at p90 (share of cc-safety-net's)",
    ['Call', ...contenders.map(({ name }) => name)],
    rows,
  );
}
