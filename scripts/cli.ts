import { messageOf } from '../hooks/model/user-error.ts';
import { partsIn } from './node/code-cache.ts';

// The entry point of cli.cjs: the everyday commands, for a machine that has only the installed files.

try {
  // The part is cli/installed.ts.
  partsIn(__dirname.replace(/\\/g, '/'), 'cli-', require)<{ run(): Promise<void> }>('commands').run();
} catch (error) {
  console.error(`hookrail: ${messageOf(error)}`);
  process.exitCode = 2;
}
