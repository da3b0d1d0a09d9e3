import { chmodSync, constants, copyFileSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import type { Gap } from '../../hooks/model/saves.ts';
import { UserError } from '../../hooks/model/user-error.ts';
import { listGaps } from '../../hooks/model/wording.ts';
import { ancestors } from '../../hooks/paths/paths.ts';
import { hashOf, hashOfFile } from '../../scripts/saves/contents.ts';
import { type Found, foundAt } from '../../scripts/saves/found.ts';
import { gapAt } from '../../scripts/saves/gaps.ts';
import { childOf, look, namesIn, onDisk, parentOf } from '../../scripts/saves/names.ts';
import type { Keeping } from '../../scripts/saves/prune.ts';
import { takeSave } from '../../scripts/saves/save.ts';
import { contentPath, type Entry, type Subject } from '../../scripts/saves/store.ts';
import { whileSaving } from '../../scripts/saves/turns.ts';
import type { Step } from './plan.ts';

export interface Result {
  /** The id of the save that holds what was replaced. */
  save?: string;
  failures: Gap[];
}

/** Changes nothing unless all that it replaces is saved first, whether git has that or not. */
export function restore(steps: Step[], keeping: Keeping, subject: Subject): Result {
  const deadline = Number.POSITIVE_INFINITY;
  // As a saver, so that nothing that is being restored gets pruned.
  return whileSaving(keeping.store, deadline, () => {
    const replaced = steps.filter(({ action }) => action === 'replace').map(({ path }) => path);
    const renamed = steps.filter(({ action }) => action === 'rename').map(({ path }) => path);
    const request = { ...keeping, subject, deadline };
    const { save, gaps } = takeSave({ found: [...replaced, ...renamed].flatMap(everythingAt), gaps: [] }, request);
    if (gaps.length > 0)
      throw new UserError(
        `Nothing was restored, since this could not be saved first: ${listGaps(gaps, subject.root)}.`,
      );
    const failures: Gap[] = [];
    const attempt = (path: string, action: () => void): void => {
      try {
        action();
      } catch (error) {
        failures.push(gapAt(path, error));
      }
    };
    for (const step of steps) attempt(step.path, () => carryOut(step, keeping.store));
    // Last and deepest first, since a folder's mode may forbid writing in it.
    for (const entry of steps.flatMap((step) => ('entry' in step ? step.entry : [])).reverse()) {
      if (entry.kind !== 'folder' || (entry.mode & 0o700) === 0o700 || !look(entry.path)?.isDirectory()) continue;
      attempt(entry.path, () => chmodSync(onDisk(entry.path), entry.mode));
    }
    return { save: save?.id, failures };
  });
}

function everythingAt(path: string): Found[] {
  const found = foundAt(path);
  if (found?.kind !== 'folder') return found ? [found] : [];
  return [found, ...namesIn(path).flatMap((name) => everythingAt(childOf(path, name)))];
}

function carryOut(step: Step, store: string): void {
  if (step.action === 'skip') throw new UserError(step.why);
  makeWayTo(step.path);
  if (step.action === 'rename') renameSync(onDisk(step.path), onDisk(step.to));
  else if (step.action === 'restore' && look(step.path)) throw new UserError('something has just appeared there');
  else if (step.entry.kind === 'folder') makeFolder(step.entry);
  else put(step.entry, store);
}

/** It gets its mode at once, as far as that allows writing, in case the undo is cut short and run again. */
function makeFolder({ path, mode }: { path: string; mode: number }): void {
  mkdirSync(onDisk(path), { mode: mode | 0o700 });
  chmodSync(onDisk(path), mode | 0o700);
}

/** Looks again, since the user may have taken a while to confirm the plan. */
function makeWayTo(path: string): void {
  for (const folder of ancestors(parentOf(path)).reverse()) {
    const stats = look(folder);
    if (!stats) mkdirSync(onDisk(folder));
    else if (!stats.isDirectory()) throw new UserError(`${folder} is no longer a folder`);
  }
}

/** A rename replaces a symlink instead of following it, and never leaves half a file. */
function put(entry: Exclude<Entry, { kind: 'folder' }>, store: string): void {
  // Running the undo again clears the draft that a kill has left.
  const draft = childOf(parentOf(entry.path), `.hookrail-undo-${hashOf(entry.path).slice(0, 10)}`);
  try {
    if (look(draft)) rmSync(onDisk(draft));
    if (entry.kind === 'link') symlinkSync(onDisk(entry.target), onDisk(draft));
    else {
      if (entry.size === 0) writeFileSync(onDisk(draft), '', { flag: 'wx' });
      else
        copyFileSync(
          contentPath(store, entry.hash),
          onDisk(draft),
          constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE,
        );
      if (hashOfFile(draft) !== entry.hash) throw new UserError('the saved copy is damaged');
      chmodSync(onDisk(draft), entry.mode);
    }
    renameSync(onDisk(draft), onDisk(entry.path));
  } catch (error) {
    rmSync(onDisk(draft), { force: true });
    throw error;
  }
}
