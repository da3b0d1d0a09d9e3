import type { SecretPlace } from '../../hooks/model/secrets.ts';
import type { Watchlist } from '../../hooks/report/mask/masker.ts';
import { maxFileBytes, watchlistOf } from './entries.ts';
import { type Listed, search, watchedIn } from './folders.ts';

// The mod's picture of the secret files. It lives in the mod's memory only.

export interface WatchedFiles {
  stat(path: string): Promise<{ kind: string; size?: number; mtimeMs?: number; version?: number }>;
  read(path: string): Promise<string>;
  list(path: string): Promise<{ name: string; kind?: string }[]>;
}

export interface Watch {
  place: SecretPlace;
  environment: Record<string, string>;
  /** Where a secret file may appear. */
  folders: string[];
  /** A file that goes away keeps its text, since it may only have been moved. */
  texts: Map<string, string>;
  /** How each file and folder stood when it was last read. */
  stamps: Map<string, string>;
  /** With no name lifted. Absent after a change. */
  watchlist?: Watchlist;
}

export function newWatch(place: SecretPlace): Watch {
  return { place, environment: {}, folders: [], texts: new Map(), stamps: new Map() };
}

export function watchlistIn(watch: Watch): Watchlist {
  watch.watchlist ??= watchlistOf(watch.texts, watch.environment, {});
  return watch.watchlist;
}

/** What we may not read, the agent's commands may not either. Any other failure withholds the output. */
function ifOutOfReach(error: Error): undefined {
  if (!/\bE(?:NOENT|ACCES|PERM|NOTDIR|LOOP|NAMETOOLONG)\b/.test(error.message)) throw error;
  return undefined;
}

async function listing(folder: string, files: WatchedFiles): Promise<Listed[]> {
  const entries = await files.list(folder).catch(ifOutOfReach);
  return entries?.map(({ name, kind }) => ({ name, isFolder: kind === 'dir' })) ?? [];
}

/** Reads those of the files that have changed, and the secret files in those of the folders that have. */
export async function refresh(watch: Watch, paths: string[], files: WatchedFiles): Promise<void> {
  const look = async (path: string): Promise<void> => {
    const stats = await files.stat(path).catch(ifOutOfReach);
    const stamp = `${stats?.version} ${stats?.mtimeMs} ${stats?.size}`;
    if (!stats || stamp === watch.stamps.get(path)) return;
    if (stats.kind === 'dir') await refresh(watch, watchedIn(path, await listing(path, files), watch.place), files);
    if (stats.kind === 'file' && (stats.size ?? 0) <= maxFileBytes) {
      watch.texts.set(path, (await files.read(path).catch(ifOutOfReach)) ?? '');
      watch.watchlist = undefined;
    }
    watch.stamps.set(path, stamp);
  };
  await Promise.all([...new Set(paths)].map(look));
}

/** Searches the whole project again. */
export async function survey(watch: Watch, cwd: string, files: WatchedFiles): Promise<void> {
  const steps = search(watch.place, cwd);
  let step = steps.next();
  while (!step.done) step = steps.next(await Promise.all(step.value.map((folder) => listing(folder, files))));
  watch.folders = step.value.folders;
  await refresh(watch, step.value.files, files);
}
