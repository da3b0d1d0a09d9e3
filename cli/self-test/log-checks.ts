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
  const obstacle = obstacleTo(logFile, 'file');
  const message = `The audit log cannot be written, because ${obstacle?.cause}. Calls are not recorded.`;
  return obstacle ? [advice('log-unwritable', message, obstacle.fix)] : [];
}

/** The guard creates a file or folder and those above it, so what counts is the nearest thing that exists. */
export function obstacleTo(path: string, kind: 'file' | 'folder'): { cause: string; fix: string } | undefined {
  const nearest = ancestors(path).find((each) => nodeFiles.kind(each)) ?? path;
  const needed = nearest === path ? kind : 'folder';
  const fix = `Make ${nearest} a writable ${needed}.`;
  if (nodeFiles.kind(nearest) !== needed) return { cause: `${nearest} is not a ${needed}`, fix };
  return isAccessible(nearest, constants.W_OK) ? undefined : { cause: `${nearest} is read-only`, fix };
}

function isAccessible(path: string, mode: number): boolean {
  try {
    accessSync(path, mode);
    return true;
  } catch {
    return false;
  }
}
