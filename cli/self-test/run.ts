import type { spawn as nodeSpawn, SpawnOptions } from 'node:child_process';
import { text } from 'node:stream/consumers';
// @ts-expect-error: it has no types of its own. Unlike Node's `spawn`, it can start a .cmd file on Windows.
import crossSpawn from 'cross-spawn';

export interface Ran {
  /** Undefined if the program did not start, or was stopped. */
  exitCode: number | undefined;
  /** Why it did not exit with 0. */
  failure: string | undefined;
  stdout: string;
  stderr: string;
}

/** Runs a program to its end, and never throws. The self-test comes with every install, where execa would be too big. */
export async function run(
  program: string,
  args: string[],
  { input, ...options }: SpawnOptions & { input?: string },
): Promise<Ran> {
  const child = (crossSpawn as typeof nodeSpawn)(program, args, { ...options, stdio: 'pipe' });
  child.stdin.on('error', () => undefined).end(input);
  const ended = new Promise<Pick<Ran, 'exitCode' | 'failure'>>((resolve) => {
    child.on('error', ({ message }) => resolve({ exitCode: undefined, failure: message }));
    child.on('exit', (code) => {
      if (code !== null) return resolve({ exitCode: code, failure: code === 0 ? undefined : `exit ${code}` });
      // A program that it started may hold the pipes open.
      for (const pipe of [child.stdout, child.stderr]) pipe.destroy();
      resolve({ exitCode: undefined, failure: 'no answer in time' });
    });
  });
  const [stdout = '', stderr = ''] = await Promise.all(
    [child.stdout, child.stderr].map((pipe) => text(pipe).catch(() => '')),
  );
  return { ...(await ended), stdout: stdout.trimEnd(), stderr: stderr.trimEnd() };
}
