import { existsSync } from 'node:fs';
import { counted, listGaps, shortPath } from '../../hooks/model/wording.ts';
import { savesFolder } from '../../hooks/paths/store.ts';
import { excerpt } from '../../hooks/report/message.ts';
import { printable } from '../../hooks/report/redact.ts';
import type { Save } from '../../scripts/saves/store.ts';
import type { User } from '../../scripts/site/site.ts';
import type { Step } from './plan.ts';

function size(bytes: number): string {
  if (bytes < 1e3) return `${bytes} B`;
  return bytes < 1e6 ? `${Math.round(bytes / 1e3)} kB` : `${Math.round(bytes / 1e6)} MB`;
}

/** Oldest first, by day. Of checkpoints in a row that hold the same, only the first is shown. */
export function saveList(saves: Save[]): string {
  const repeats = (save: Save, index: number): boolean =>
    save.kind === 'checkpoint' &&
    saves[index - 1]?.kind === 'checkpoint' &&
    `${saves[index - 1]?.pages}` === `${save.pages}`;
  const lines: string[] = [];
  let day = '';
  for (const { id, time, files, bytes, command, gaps, root } of saves.filter((save, index) => !repeats(save, index))) {
    const date = new Date(time);
    if (day !== date.toDateString()) lines.push(...(day ? [''] : []), date.toDateString());
    day = date.toDateString();
    const amount = `${counted(files, 'file').padStart(11)}  ${size(bytes).padStart(7)}`;
    const lacks = gaps.length > 0 ? `  [without ${listGaps(gaps, root)}]` : '';
    lines.push(`${date.toTimeString().slice(0, 8)}  ${id}  ${amount}  ${excerpt(command, 100)}${printable(lacks)}`);
  }
  return lines.join('\n');
}

function detailOf(step: Step, root: string): string {
  if (step.action === 'rename') return `  to ${shortPath(step.to, root)}`;
  if (step.action === 'skip') return `  (${step.why})`;
  return step.entry.kind === 'folder' ? '/' : '';
}

export function planLines(steps: Step[], root: string): string {
  const line = (step: Step): string =>
    `  ${step.action.padEnd(8)} ${shortPath(step.path, root)}${detailOf(step, root)}`;
  return steps.map((step) => printable(line(step))).join('\n');
}

export const json = (value: unknown): string => printable(JSON.stringify(value));

/** For the commands that remove hookrail. */
export function storeStays(user: User): string | undefined {
  const folder = savesFolder(user);
  if (!existsSync(folder)) return undefined;
  return `The saves of all your projects stay in ${folder}. They may hold secrets, and only the guard prunes them.`;
}
