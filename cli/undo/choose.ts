import { UserError } from '../../hooks/model/user-error.ts';
import { ancestors } from '../../hooks/paths/paths.ts';
import { headOf } from '../../scripts/saves/contents.ts';
import { databaseOf, startsLikeDatabase } from '../../scripts/saves/journals.ts';
import { look } from '../../scripts/saves/names.ts';
import { coveredBy } from '../../scripts/saves/patterns.ts';
import { contentPath, type Entry, readPage, type Save } from '../../scripts/saves/store.ts';

/** An entry, and the save that it comes from. */
export interface Version {
  entry: Entry;
  save: Save;
}

export interface Choice {
  versions: Version[];
  /** Saved later as another kind of thing than an earlier save has there, so only one of them can come back. */
  displaced: Version[];
}

export function isDatabase(store: string, entry: Entry | undefined): boolean {
  const content = entry?.kind === 'file' ? contentPath(store, entry.hash) : undefined;
  return !!content && !!look(content) && startsLikeDatabase(headOf(content));
}

/** The entries of each save, leaving out the pages that an earlier one had. */
function* versionsIn(store: string, saves: Save[]): Generator<Version> {
  const seen = new Set<string>();
  for (const save of saves) {
    for (const { hash: page } of save.pages.filter(({ hash }) => !seen.has(save.root + hash))) {
      const entries = readPage(store, page);
      if (!entries) throw new UserError(`The save ${save.id} is damaged: ${contentPath(store, page)} cannot be read.`);
      seen.add(save.root + page);
      for (const entry of entries) yield { entry, save };
    }
  }
}

/** Each path as it was first saved. `within` narrows that to some files and folders. */
export function firstVersions(store: string, saves: Save[], within: (save: Save) => string[] | undefined): Choice {
  const chosen = new Map<string, Version>();
  const folders = new Set<string>();
  const displaced = new Map<string, Version>();
  const filters = new Map(saves.map((save) => [save, filterFor(within(save))]));
  for (const version of versionsIn(store, saves)) {
    const { entry, save } = version;
    if (chosen.has(entry.path) || !filters.get(save)?.(entry)) continue;
    const database = chosen.get(databaseOf(entry.path) ?? '');
    // A journal from another moment would corrupt the database.
    if (database && database.save !== save && isDatabase(store, database.entry)) continue;
    const above = ancestors(entry.path).slice(1);
    const isBelowFile = above.some((folder) => (chosen.get(folder)?.entry.kind ?? 'folder') !== 'folder');
    if (isBelowFile || (entry.kind !== 'folder' && folders.has(entry.path))) {
      if (entry.kind !== 'folder' && !displaced.has(entry.path)) displaced.set(entry.path, version);
      continue;
    }
    chosen.set(entry.path, version);
    for (const folder of above) folders.add(folder);
  }
  const versions = [...chosen.values()].sort((one, other) => (one.entry.path < other.entry.path ? -1 : 1));
  return { versions, displaced: [...displaced.values()] };
}

/** The folders above a path come with it for their modes, and a database's journals with it. */
function filterFor(paths: string[] | undefined): (entry: Entry) => boolean {
  if (!paths) return () => true;
  const covers = coveredBy(paths);
  const above = new Set(paths.flatMap(ancestors));
  return ({ path, kind }) =>
    covers(path) || paths.includes(databaseOf(path) ?? '') || (kind === 'folder' && above.has(path));
}
