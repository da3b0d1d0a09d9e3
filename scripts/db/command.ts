import { fstatSync, readFileSync } from 'node:fs';
import { messageOf, UserError } from '../../hooks/model/user-error.ts';
import { dirname, resolve } from '../../hooks/paths/paths.ts';
import type * as hook from '../node/hook.ts';
import type { LoadPart } from '../site/parts.ts';
import { runQuery } from './query/query.ts';

// query.cjs is `hookrail query` for a machine that has only the installed files.

const usage = 'Usage: query.cjs [ANALYST] [--export FILE], with SQL on standard input.';

function readArguments(typed: string[]): { analyst?: string; exportFile?: string } {
  const args = typed.flatMap((arg) => /^(--export)=(.*)/s.exec(arg)?.slice(1) ?? arg);
  const [flag, exportFile] = args.includes('--export') ? args.splice(args.indexOf('--export'), 2) : [];
  const [analyst, ...others] = args;
  if (others.length > 0 || analyst?.startsWith('-') || (flag && !exportFile)) throw new UserError(usage);
  return { analyst, exportFile };
}

/** Settles once all that was written has left, which a full pipe delays. */
const finish = (stream: NodeJS.WriteStream, text = ''): Promise<unknown> =>
  new Promise((resolve) => stream.write(text, resolve));

/** Returns the exit code. */
export async function run(load: LoadPart): Promise<number> {
  // A reader such as `head` may close the pipe early.
  const stdout = process.stdout.on('error', () => {});
  try {
    const [, script = '', ...args] = process.argv;
    const request = readArguments(args);
    const cwd = resolve('/', process.cwd());
    // Waiting on a terminal would look like a hang.
    const input = fstatSync(0).isCharacterDevice() ? '' : readFileSync(0, 'utf8');
    const write = (text: string): unknown => stdout.write(text);
    const site = load<typeof hook>('hook').siteOf(dirname(resolve(cwd, script)), cwd);
    await runQuery(site, { ...request, cwd, input, load, write });
    return 0;
  } catch (error) {
    await finish(process.stderr, `hookrail: ${messageOf(error)}\n`);
    return 2;
  } finally {
    await finish(stdout);
  }
}
