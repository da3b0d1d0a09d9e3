import { existsSync, readlinkSync, statfsSync } from 'node:fs';
import type { Gap } from '../../hooks/model/saves.ts';
import { keepBytes, keepFile, sha256, type Writer } from './contents.ts';
import { type Found, type Material, withoutFolders } from './found.ts';
import { gapAt, reasons } from './gaps.ts';
import { databaseOf } from './journals.ts';
import { withinSize } from './material.ts';
import { decodePath, isMissing, onDisk } from './names.ts';
import { type Keeping, noteGrowth } from './prune.ts';
import { type Entry, publish, readPage, readSave, type Save, type SavedFile, type Subject, savePath } from './store.ts';
import { whileSaving } from './turns.ts';

export interface Request extends Keeping {
  subject: Subject;
  deadline: number;
  /** The id of an earlier save. A file that has not changed since is not read again. */
  earlier?: string;
  given?: Given[];
}

/** A file whose bytes are not on the disk. */
export interface Given {
  path: string;
  mode: number;
  bytes: Buffer;
}

export interface Outcome {
  /** Absent if there was no file to save. */
  save?: Save;
  /** False if another handler of the same event was quicker. */
  isNew: boolean;
  gaps: Gap[];
}

const mostGapsRecorded = 20;

/** A file is large if it takes more than this share of the store. */
const largeShare = 1 / 500;

/** Never throws: whatever cannot be saved is a gap. */
export function takeSave(material: Material, request: Request): Outcome {
  const paths = [...withoutFolders(material.found), ...(request.given ?? [])];
  if (paths.length === 0) return { isNew: true, gaps: material.gaps };
  try {
    return whileSaving(request.store, request.deadline, (work) => write(material, request, work));
  } catch (error) {
    return { isNew: true, gaps: [...material.gaps, ...paths.map(({ path }) => gapAt(path, error))] };
  }
}

function write(material: Material, request: Request, work: string): Outcome {
  const { store, limits, subject, deadline } = request;
  const time = new Date().toISOString();
  const writer: Writer = { store, work, deadline, added: 0 };
  const { entries, gaps } = copyIn(material, request, writer);
  const files = withoutFolders(entries);
  if (files.length === 0) return { isNew: true, gaps };
  const pages = pagesOf(entries, limits.maxBytes * largeShare).map(({ entries: page, large }) => ({
    hash: keepBytes(writer, Buffer.from(JSON.stringify(page))).hash,
    large,
  }));
  const bytes = files.reduce((total, entry) => total + (entry.kind === 'file' ? entry.size : 0), 0);
  // Two handlers that save the same files for the same event arrive at the same id.
  const digest = sha256().update(JSON.stringify([subject, subject.event ?? time]));
  for (const entry of files) digest.update(entry.path + (entry.kind === 'file' ? entry.hash : ''));
  const id = digest.digest('hex').slice(0, 10);
  const save = {
    id,
    time,
    ...subject,
    files: files.length,
    bytes,
    pages,
    gaps: gaps.slice(0, mostGapsRecorded),
    limits,
  };
  noteGrowth(request, writer.added);
  const isNew = !existsSync(savePath(store, id));
  if (isNew) publish(work, savePath(store, id), JSON.stringify(save));
  return { save, isNew, gaps };
}

function copyIn(material: Material, request: Request, writer: Writer): { entries: Entry[]; gaps: Gap[] } {
  const earlier = filesOf(request.store, request.earlier);
  const entries: Entry[] = [];
  const changed: Found[] = [];
  for (const each of material.found) {
    const known = earlier.get(each.path);
    if (known?.stamp && known.stamp === each.stamp) entries.push(known);
    else changed.push(each);
  }
  const { bavail, bsize } = statfsSync(request.store);
  // Filling the disk would do more harm than a file that is not saved.
  const { found, gaps } = withinSize({ ...material, found: changed }, (bavail * bsize) / 2, reasons.disk);
  for (const each of found) {
    try {
      if (Date.now() > writer.deadline) gaps.push({ path: each.path, why: reasons.time });
      else entries.push(entryFor(each, writer));
    } catch (error) {
      if (!isMissing(error) || !existsSync(writer.work)) gaps.push(gapAt(each.path, error));
    }
  }
  for (const { path, mode, bytes } of request.given ?? [])
    entries.push({ path, kind: 'file', mode, ...keepBytes(writer, bytes) });
  entries.sort((one, other) => (one.path < other.path ? -1 : 1));
  return { entries, gaps };
}

function entryFor({ path, kind, mode, size, stamp }: Found, writer: Writer): Entry {
  if (kind === 'folder') return { path, kind, mode };
  if (kind === 'link') return { path, kind, target: decodePath(readlinkSync(onDisk(path), 'latin1')) };
  const content = keepFile(writer, path, size);
  return { path, kind, mode, size: content.size, hash: content.hash, stamp };
}

function filesOf(store: string, id: string | undefined): Map<string, SavedFile> {
  const pages = (id ? readSave(store, id)?.pages : undefined) ?? [];
  const files = pages.flatMap(({ hash }) => readPage(store, hash) ?? []).filter((entry) => entry.kind === 'file');
  return new Map(files.map((entry) => [entry.path, entry]));
}

/**
 * A page ends after one file in 256, chosen by its content. So a change to one file leaves the other pages as they were. A
 * large file has a page of its own, with its journals, so that it can be pruned alone.
 */
function pagesOf(entries: Entry[], largeSize: number): { entries: Entry[]; large?: string }[] {
  const ownerOf = ({ path }: Entry): string => databaseOf(path) ?? path;
  const large = entries.filter((entry) => entry.kind === 'file' && entry.size > largeSize);
  const own = new Map(large.map((entry): [string, Entry[]] => [ownerOf(entry), []]));
  const shared: Entry[][] = [[]];
  for (const entry of entries) {
    (own.get(ownerOf(entry)) ?? shared.at(-1))?.push(entry);
    if (entry.kind === 'file' && entry.hash.endsWith('00')) shared.push([]);
  }
  return [
    ...shared.filter((page) => page.length > 0).map((page) => ({ entries: page })),
    ...[...own].map(([path, page]) => ({ entries: page, large: path })),
  ];
}
