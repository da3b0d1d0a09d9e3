import { writeSync } from 'node:fs';
import { Script } from 'node:vm';
import { limitError } from '../hooks/model/limits.ts';
import { messageOf } from '../hooks/model/user-error.ts';
import type { Reply } from './claude/reply.ts';
import { checkWhole, partsIn, saveCaches } from './node/code-cache.ts';
import type * as hook from './node/hook.ts';
import { engineParts } from './site/parts.ts';

// The entry point. It is compiled afresh on every call, so all else is in parts that come from V8's code cache.

function within<Result>(seconds: number, work: () => Result): Result {
  Object.assign(globalThis, { hookrailWork: work });
  try {
    return new Script('hookrailWork()').runInThisContext({ timeout: seconds * 1000 });
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT'
      ? limitError('seconds of judging')
      : error;
  }
}

function writeAll(descriptor: number, text: string): void {
  const bytes = Buffer.from(`${text}\n`);
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
    }
  }
}

function respond(guardDir: string): Reply {
  // V8 rejects a cache that was made under other flags.
  const load = partsIn(guardDir, `${process.execArgv.length}-`, require);
  if (['SessionStart', 'UserPromptSubmit'].includes(process.argv[2] ?? '')) checkWhole(guardDir, require);
  const part = (name: string) => (): never => load(name);
  const parts = {
    ...engineParts(load),
    linter: part('linter'),
    mask: part('mask'),
    saves: part('saves'),
    configChange: part('config-change'),
    localPart: part('local-part'),
  };
  const { answer, warmUp } = load<typeof hook>('hook');
  const reply = answer({ guardDir, args: process.argv.slice(1), parts, within });
  if (reply.stdout) writeAll(1, reply.stdout);
  if (reply.stderr) writeAll(2, reply.stderr);
  saveCaches(() => within(2, () => warmUp(parts)));
  return reply;
}

/** `file` is this file's path as the handler found it. An agent file that was edited under 0.1.0 still calls this itself. */
export function run(file: string, success = 0): void {
  try {
    process.exit(respond(file.slice(0, -'/guard.cjs'.length).replace(/\\/g, '/')).exitCode || success);
  } catch (error) {
    writeAll(2, `hookrail: ${messageOf(error)}`);
    process.exit(2);
  }
}

if (require.main === module) run(process.argv[1] ?? '', 100);
