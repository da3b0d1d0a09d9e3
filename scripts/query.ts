import type * as command from './db/command.ts';
import { partsIn, saveCaches } from './node/code-cache.ts';

// The entry point of query.cjs. It is compiled afresh on every call, so all else comes from V8's code cache.

const load = partsIn(__dirname, 'query-');
load<typeof command>('query-command')
  .run(load)
  .then((exitCode) => {
    // A run that fails early would leave a cache with little in it.
    if (exitCode === 0) saveCaches();
    process.exit(exitCode);
  });
