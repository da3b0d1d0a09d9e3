import { existsSync } from 'node:fs';
import { counted, listGaps, listPaths, shortPath } from '../../hooks/model/wording.ts';
import { isInside } from '../../hooks/paths/paths.ts';
import { savesFolder } from '../../hooks/paths/store.ts';
import { excerpt } from '../../hooks/report/message.ts';
import { printable } from '../../hooks/report/redact.ts';
import { gitAt, statusOf } from '../../scripts/saves/git.ts';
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
    JSON.stringify(saves[index - 1]?.pages) === JSON.stringify(save.pages);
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

/** What the saves were unable to hold, of these paths or of all. */
export function lackingLine(saves: Save[], paths: string[] | undefined, root: string): string | undefined {
  const gaps = [...new Map(saves.flatMap((save) => save.gaps).map((gap) => [gap.path, gap])).values()];
  const bearing = gaps.filter(
    ({ path }) => paths?.some((each) => isInside(path, each) || isInside(each, path)) ?? true,
  );
  const which = saves.length > 1 ? 'some of these saves are' : 'this save is';
  return bearing.length > 0 ? printable(`hookrail: ${which} without ${listGaps(bearing, root)}.`) : undefined;
}

/** No save holds what git has, so a deleted folder may come back only in part. */
export function committedLine(root: string, steps: Step[]): string | undefined {
  const git = gitAt(root, Date.now() + 5000);
  const differences = (git && statusOf(git, [])) ?? [];
  const deleted = new Set(differences.filter(({ unstaged }) => unstaged === 'D').map(({ path }) => path));
  for (const { path } of steps) deleted.delete(path);
  const missing = [...deleted];
  if (missing.length === 0) return undefined;
  return printable(`Git has the deleted ${listPaths(missing, root)}. To bring a path back: git restore PATH`);
}

export const json = (value: unknown): string => printable(JSON.stringify(value));

/** For the commands that remove hookrail. */
export function storeStays(user: User): string | undefined {
  const folder = savesFolder(user);
  if (!existsSync(folder)) return undefined;
  return `The saves of all your projects stay in ${folder}. They may hold secrets, and only the guard prunes them.`;
}
