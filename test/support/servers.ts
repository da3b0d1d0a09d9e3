import { describe, it } from 'vitest';
import { isInstalled, type Software } from '../../tools/servers.ts';

export { type Login, type Server, startMysql, startPgBouncer, startPostgres } from '../../tools/servers.ts';

/** A `describe` for tests that need a real engine. Without it they skip, or fail under HOOKRAIL_REQUIRE_ENGINES=1. */
export function describeEngine(engine: Software, title: string, tests: () => void): void {
  if (isInstalled(engine)) {
    describe(title, tests);
    return;
  }
  it(title, (context) => {
    const problem = `${engine} is not installed`;
    if (process.env.HOOKRAIL_REQUIRE_ENGINES === '1') throw new Error(`${problem}.`);
    console.warn(`Skipped "${title}": ${problem}.`);
    context.skip(problem);
  });
}
