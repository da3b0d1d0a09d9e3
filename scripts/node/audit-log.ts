import { closeSync, existsSync, fstatSync, mkdirSync, openSync, renameSync, statSync, writeSync } from 'node:fs';
import type { Call } from '../../hooks/model/call.ts';
import { messageOf } from '../../hooks/model/user-error.ts';
import type { Verdict } from '../../hooks/model/verdict.ts';
import { dirname } from '../../hooks/paths/paths.ts';
import { auditLine, maxLogBytes } from '../../hooks/report/audit.ts';
import { selfTestSession } from '../claude/handlers.ts';
import type { Site } from '../site/site.ts';
import { keepLogs } from './old-logs.ts';

/** Returns a warning for the user if the log cannot be written. That never changes the verdict. */
export function record(site: Site, call: Call | undefined, verdict: Verdict): string | undefined {
  if (call?.session === selfTestSession) return undefined;
  try {
    const isNew = !existsSync(site.logFile);
    appendLine(site.logFile, auditLine(call ?? { tool: '', input: {}, cwd: site.root }, verdict, new Date()));
    if (isNew) keepLogs(site);
    return undefined;
  } catch (error) {
    return `hookrail cannot write its audit log, ${site.logFile}: ${messageOf(error)}`;
  }
}

/** The fast lane only adds to a log that exists, since the shell would not make it private. */
export function startLog({ logFile }: Site): void {
  try {
    closeSync(open(logFile));
  } catch {
    // The first call says so.
  }
}

function open(file: string): number {
  if (!existsSync(file)) mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // Opened for reading too, so that a FIFO in its place does not block.
  return openSync(file, 'a+', 0o600);
}

/** One write to a file opened for appending, so that parallel hooks cannot mix their lines. */
export function appendLine(file: string, line: string): void {
  const descriptor = open(file);
  try {
    const bytes = Buffer.from(`${line}\n`);
    if (writeSync(descriptor, bytes) < bytes.length) throw new Error('the disk is full');
    if (fstatSync(descriptor).size > maxLogBytes) rotate(file);
  } finally {
    closeSync(descriptor);
  }
}

/** Each rotation gets a name of its own, so that two hooks rotating at once overwrite nothing. */
function rotate(file: string): void {
  if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) <= maxLogBytes) return;
  try {
    renameSync(file, `${file}.${new Date().toISOString().replace(/\D/g, '')}-${process.pid}`);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
  }
}
