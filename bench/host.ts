import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { runSession } from '../cli/self-test/session/claude.ts';
import { bash, subagent } from '../cli/self-test/session/script.ts';
import { claudeBinary } from '../tools/on-demand.ts';
import { type Contender, checkout, workloads } from './contenders.ts';
import { median, printTable, quantile, shuffled } from './measure.ts';

const callsPerSession = 6;

/** Managed settings seat a mod of Claude Code's own, so those contenders have their own baseline. */
const isManaged = (name: string): boolean => name.endsWith('managed');
const baselineOf = (name: string): string => (isManaged(name) ? 'no hook, managed' : 'no hook');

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
        // Claude Code loads a project's mod only in a trusted folder.
        trust: name === 'project, no mod' ? undefined : root,
        flags: isManaged(name) ? ['--managed-settings', '{"cleanupPeriodDays":30}'] : [],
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
  const guards = contenders.filter(({ name }) => name !== baselineOf(name));
  const rows = workloads.map((workload) => {
    const of = (name: string): number[] => samples.get(workload.name + name) ?? [];
    const added = (name: string, share = 0.5): number =>
      quantile(of(name), share) - quantile(of(baselineOf(name)), share);
    const cells = guards.map(
      ({ name }) =>
        `${added(name).toFixed(1)} / ${added(name, 0.9).toFixed(1)} (${(added(name) / added('cc-safety-net')).toFixed(2)})`,
    );
    return [workload.name, median(of('no hook')).toFixed(1), ...cells];
  });
  printTable(
    "In Claude Code: added ms at the median / at p90 (share of cc-safety-net's)",
    ['Call', 'no hook', ...guards.map(({ name }) => name)],
    rows,
  );
}
