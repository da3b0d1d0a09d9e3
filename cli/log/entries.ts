import { closeSync, existsSync, fstatSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { setTimeout } from 'node:timers/promises';
import { strength } from '../../hooks/model/verdict.ts';
import { basename, dirname, join } from '../../hooks/paths/paths.ts';
import type { AuditEntry } from '../../hooks/report/audit.ts';

/** The rotated logs, oldest first. */
export function rotatedLogs(file: string): string[] {
  const names = existsSync(dirname(file)) ? readdirSync(dirname(file)) : [];
  return names
    .filter((name) => name.startsWith(`${basename(file)}.`))
    .sort()
    .map((name) => join(dirname(file), name));
}

/** A file's whole lines, in batches. With `follows`, it waits for more, and an empty batch means it has caught up. */
export async function* linesOf(file: string, follows: boolean): AsyncGenerator<string[]> {
  const buffer = Buffer.allocUnsafe(65_536);
  do {
    while (follows && !existsSync(file)) yield await setTimeout(200, []);
    if (!existsSync(file)) return;
    const descriptor = openSync(file, 'r');
    const decoder = new StringDecoder();
    let rest = '';
    for (let isLast = !follows; ; ) {
      const count = readSync(descriptor, buffer);
      const lines = (rest + decoder.write(buffer.subarray(0, count))).split('\n');
      rest = lines.pop() ?? '';
      if (count > 0) yield lines;
      else if (isLast) break;
      else {
        yield [];
        // Once the file is rotated, what is left of it is read before the new one.
        isLast = statSync(file, { throwIfNoEntry: false })?.ino !== fstatSync(descriptor).ino;
        await setTimeout(200);
      }
    }
    closeSync(descriptor);
    if (rest) yield [rest];
  } while (follows);
}

export function parseEntry(line: string): AuditEntry | undefined {
  try {
    // A write that a full disk cut short runs into the next line.
    const entry = JSON.parse(line.slice(Math.max(0, line.lastIndexOf('{"ts":"'))));
    return [entry.ts, entry.tool, entry.cmd, entry.cwd, entry.decision].every((field) => typeof field === 'string')
      ? entry
      : undefined;
  } catch {
    return undefined;
  }
}

/** Handlers that judge the same call run at the same time, so their lines are never far apart. */
const window = 500;

export interface Merger {
  /** Takes entries, and returns those that are settled. `flush` settles all. */
  next(entries: AuditEntry[], flush: boolean): AuditEntry[];
}

/** Keeps one entry for each call: its strictest, or the one that says it was approved. */
export function merger(): Merger {
  let held: AuditEntry[] = [];
  let [recent, older] = [new Map<string, AuditEntry>(), new Map<string, AuditEntry>()];
  return {
    next(entries, flush) {
      for (const entry of entries) {
        const first = entry.id ? (recent.get(entry.id) ?? older.get(entry.id)) : undefined;
        const isSameCall = first?.session === entry.session && first?.tool === entry.tool && first.cmd === entry.cmd;
        if (first && isSameCall) entry.save = first.save ??= entry.save;
        if (first && isSameCall && !entry.approved && strength(entry.decision) <= strength(first.decision)) continue;
        if (first && isSameCall && held.includes(first)) Object.assign(first, entry, { ts: first.ts });
        else {
          held.push(entry);
          if (entry.id) recent.set(entry.id, entry);
          if (recent.size > window) [recent, older] = [new Map(), recent];
        }
      }
      const settled = held.slice(0, flush ? undefined : -window);
      held = held.slice(settled.length);
      return settled;
    },
  };
}
