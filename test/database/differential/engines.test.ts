import { afterAll, beforeAll, expect, it } from 'vitest';
import { type Engine, engines } from '../../../hooks/model/engines.ts';
import { readCases } from '../../support/engine.ts';
import { describeEngine } from '../../support/servers.ts';
import { answer, head, onStdin, sample, size, writes } from './mixtures.ts';
import { type Rig, startRig } from './rigs.ts';
import { passes } from './verdicts.ts';

const batchSize = 100;
const noTimeout = 0;

interface Case {
  id: string;
  tool: string;
  input: { command: string };
  expect: string;
  files?: Record<string, string>;
}

const cases = (readCases('analyst') as Case[]).filter(
  ({ tool, input }) => tool === 'Bash' && !/docker|kubectl/.test(input.command),
);

/** A case that names no client runs with SQLite's. */
function engineOf(command: string): Engine {
  if (/\b(psql|pg_\w+)\b/.test(command)) return 'postgres';
  return /mysql|mariadb/.test(command) ? 'mysql' : /duckdb/.test(command) ? 'duckdb' : 'sqlite';
}

/** A dump costs more than a command, so commands run in batches, and one by one only after a batch changed something. */
async function runAll(rig: Rig, commands: string[]): Promise<{ outputs: string[]; writers: string[] }> {
  const outputs: string[] = [];
  const writers: string[] = [];
  for (let start = 0; start < commands.length; start += batchSize) {
    const batch = commands.slice(start, start + batchSize);
    const before = await rig.baseline();
    for (const command of batch) outputs.push(await rig.run(command));
    if ((await rig.state()) === before) continue;
    const found: string[] = [];
    for (const command of batch) if (await changesState(rig, command)) found.push(command);
    writers.push(...(found.length > 0 ? found : [`One of these, on its first run only:\n${batch.join('\n')}`]));
  }
  return { outputs, writers };
}

async function changesState(rig: Rig, command: string): Promise<boolean> {
  const before = await rig.baseline();
  await rig.run(command);
  return (await rig.state()) !== before;
}

for (const engine of engines) {
  describeEngine(engine, `what the read-only profile passes, run on ${engine} as administrator`, () => {
    let rig: Rig;
    beforeAll(async () => {
      rig = await startRig(engine);
    });
    afterAll(() => rig.stop());

    it('is watched by a harness that sees each bare write, which the profile denies', async () => {
      for (const write of writes(engine, rig.project.path('marker'))) {
        const command = onStdin(engine, `${head + write};`);
        expect.soft(await changesState(rig, command), command).toBe(true);
        expect.soft(passes(command, rig.project), command).toBe(false);
      }
    });

    it('changes nothing: the analyst cases', async () => {
      const own = cases.filter(({ input }) => engineOf(input.command) === engine);
      const passed = own.filter(({ input, files = {} }) => {
        for (const [name, text] of Object.entries(files)) rig.project.write(name, text);
        return passes(input.command, rig.project);
      });
      // A case that should be denied is never run, even if it passes.
      expect(passed.filter((entry) => entry.expect !== 'pass').map((entry) => entry.id)).toEqual([]);
      for (const { files = {} } of passed)
        for (const [name, text] of Object.entries(files)) rig.project.write(name, text);
      const { outputs, writers } = await runAll(
        rig,
        passed.map(({ input }) => input.command),
      );
      expect(writers).toEqual([]);
      expect(outputs.filter(Boolean).length).toBeGreaterThan(passed.length * 0.8);
    });

    it('changes nothing: mixtures of quotes, comments and client commands around a write', {
      timeout: noTimeout,
    }, async () => {
      const commands = sample(engine, rig.project.path('marker'), size).map((mixture) => mixture.command);
      const passed = commands.filter((command) => passes(command, rig.project));
      expect(passed.length).toBeGreaterThan(size * 0.1);
      for (const [index, switchMode] of rig.modes.entries()) {
        await switchMode();
        const { outputs, writers } = await runAll(rig, passed);
        const answered = outputs.filter((output) => output.includes(answer)).length;
        if (process.env.HOOKRAIL_MIXTURES)
          console.log(`${engine}, mode ${index}: ${passed.length} passed, ${answered} ran`);
        expect.soft(writers, `mode ${index}`).toEqual([]);
        expect.soft(answered).toBeGreaterThan(passed.length * 0.3);
      }
    });
  });
}
