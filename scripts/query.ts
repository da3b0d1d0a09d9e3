import { messageOf } from '../hooks/model/user-error.ts';
import type * as command from './db/command.ts';
import { partsIn, saveCaches } from './node/code-cache.ts';

// The entry point of query.cjs. It is compiled afresh on every call, so all else comes from V8's code cache.

async function run(): Promise<number> {
  const load = partsIn(__dirname.replace(/\\/g, '/'), 'query-', require);
  const exitCode = await load<typeof command>('query-command').run(load);
  // A run that fails early would leave a cache with little in it.
  if (exitCode === 0) saveCaches();
  return exitCode;
}

run().then(process.exit, (error) => {
  console.error(`hookrail: ${messageOf(error)}`);
  process.exit(2);
});
