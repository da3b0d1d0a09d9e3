import { accessSync, constants, createReadStream, statSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { ancestors } from '../../hooks/paths/paths.ts';
import { nodeFiles } from '../../scripts/site/node-files.ts';
import { advice, type Finding } from './finding.ts';

const tailBytes = 64 * 1024;

/** The time of the newest line in the audit log. */
export async function lastFired(logFile: string): Promise<string | undefined> {
  if (nodeFiles.kind(logFile) !== 'file' || !isAccessible(logFile, constants.R_OK)) return undefined;
  const tail = await text(createReadStream(logFile, { start: Math.max(0, statSync(logFile).size - tailBytes) }));
  return [...tail.matchAll(/^\{"ts": ?"([\d:.TZ+-]+)"/gm)].at(-1)?.[1];
}

export function checkLog(logFile: string): Finding[] {
  // The guard creates the log and its folders, so what counts is the nearest thing that exists.
  const nearest = ancestors(logFile).find((path) => nodeFiles.kind(path)) ?? logFile;
  const needed = nearest === logFile ? 'file' : 'folder';
  const cause =
    nodeFiles.kind(nearest) !== needed
      ? `is not a ${needed}`
      : isAccessible(nearest, constants.W_OK)
        ? ''
        : 'is read-only';
  const message = `The audit log cannot be written, because ${nearest} ${cause}. Calls are not recorded.`;
  return cause ? [advice('log-unwritable', message, `Make ${nearest} a writable ${needed}.`)] : [];
}

function isAccessible(path: string, mode: number): boolean {
  try {
    accessSync(path, mode);
    return true;
  } catch {
    return false;
  }
}
