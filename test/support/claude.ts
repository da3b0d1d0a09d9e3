import { expect } from 'vitest';
import { runSession, type Session, type SessionOptions } from '../../cli/self-test/session/claude.ts';
import { claudeBinary } from '../../tools/on-demand.ts';

/** Runs a pinned Claude Code against the scripted API, and expects it to exit with 0. */
export async function claude(options: SessionOptions & { version?: string }): Promise<Session> {
  const session = await runSession(await claudeBinary(options.version), options);
  expect(session.failure, session.stderr || session.stdout.slice(-2000)).toBeUndefined();
  return session;
}
