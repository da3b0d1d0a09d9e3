import { spawnSync } from 'node:child_process';
import which from 'which';

export const isPresent = (name: string): boolean => !!which.sync(name, { nothrow: true });

/** Skips a test whose program is absent, or fails it under HOOKRAIL_REQUIRE_ENGINES=1. */
export function need(name: string, context: { skip(note: string): void }): void {
  if (isPresent(name)) return;
  if (process.env.HOOKRAIL_REQUIRE_ENGINES === '1') throw new Error(`${name} is not installed.`);
  context.skip(`${name} is not installed`);
}

/** Runs a program in a scratch folder, which is also its home, and returns all that it printed. */
export function runIn(folder: string, name: string, args: string[]): { text: string; status: number | null } {
  const env = { PATH: process.env.PATH, HOME: folder, LC_ALL: 'C', NO_COLOR: '1', TERM: 'dumb' };
  const { stdout, stderr, status } = spawnSync(name, args, {
    cwd: folder,
    env,
    input: '',
    encoding: 'utf8',
    timeout: 10_000,
  });
  return { text: `${stdout}${stderr}`, status };
}
