import { readlinkSync, type Stats } from 'node:fs';
import { ancestors, isInside } from '../../hooks/paths/paths.ts';
import { hashOf, hashOfFile } from '../../scripts/saves/contents.ts';
import { journalsOf } from '../../scripts/saves/journals.ts';
import { decodePath, look, onDisk } from '../../scripts/saves/names.ts';
import type { Entry } from '../../scripts/saves/store.ts';
import { isDatabase, type Version } from './choose.ts';

export type Step =
  | { action: 'restore' | 'replace'; path: string; entry: Entry; save: string }
  /** Something of another kind is in the way. */
  | { action: 'rename'; path: string; to: string }
  | { action: 'skip'; path: string; why: string };

/** What it takes to bring the versions back, in order. They come sorted, so a folder is ahead of what it holds. */
export function planFor(store: string, versions: Version[]): Step[] {
  const steps: Step[] = [];
  const renamed = new Set<string>();
  const wanted = new Set(versions.map(({ entry }) => entry.path));
  const setAside = (path: string): void => {
    renamed.add(path);
    steps.push({ action: 'rename', path, to: freeName(path, wanted) });
  };
  for (const { entry, save } of versions.flatMap((version) => [version, ...staleJournals(store, version, wanted)])) {
    const { path } = entry;
    const line = ancestors(path).reverse();
    const isCleared = (): boolean => line.some((each) => renamed.has(each));
    const obstacle = isCleared()
      ? undefined
      : line.slice(0, -1).find((folder) => look(folder)?.isDirectory() === false);
    if (obstacle && (obstacle === save.root || !isInside(obstacle, save.root))) {
      steps.push({ action: 'skip', path, why: `${obstacle} is no longer a folder` });
      continue;
    }
    if (obstacle) setAside(obstacle);
    const present = isCleared() ? undefined : look(path);
    if (present && isAsSaved(entry, present)) continue;
    const isReplaced = present && entry.kind !== 'folder' && (present.isFile() || present.isSymbolicLink());
    if (present && !isReplaced && isInside(save.root, path)) {
      steps.push({ action: 'skip', path, why: 'it is no longer a folder' });
      continue;
    }
    if (present && !isReplaced) setAside(path);
    steps.push({ action: isReplaced ? 'replace' : 'restore', path, entry, save: save.id });
  }
  return steps;
}

/** The engine would apply a later journal to the restored database, so that is emptied. */
function staleJournals(store: string, { entry, save }: Version, wanted: Set<string>): Version[] {
  const journals = journalsOf(entry.path).filter((path) => !wanted.has(path));
  if (journals.length === 0 || entry.kind !== 'file' || !isDatabase(store, entry)) return [];
  return journals.map((path) => ({ save, entry: { path, kind: 'file', mode: entry.mode, size: 0, hash: hashOf('') } }));
}

function isAsSaved(entry: Entry, present: Stats): boolean {
  if (entry.kind === 'folder') return present.isDirectory();
  if (entry.kind === 'link')
    return present.isSymbolicLink() && decodePath(readlinkSync(onDisk(entry.path), 'latin1')) === entry.target;
  const looksSame = present.isFile() && present.size === entry.size && (present.mode & 0o7777) === entry.mode;
  return looksSame && hashOfFile(entry.path) === entry.hash;
}

function freeName(path: string, wanted: Set<string>): string {
  for (let count = 1; ; count++) {
    const name = `${path}.before-undo${count > 1 ? `-${count}` : ''}`;
    if (!look(name) && !wanted.has(name)) return name;
  }
}
