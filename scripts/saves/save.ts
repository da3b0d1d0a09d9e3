import { existsSync, readlinkSync, statfsSync } from 'node:fs';
import type { Gap } from '../../hooks/model/saves.ts';
import { keepBytes, keepFile, sha256, type Writer } from './contents.ts';
import { type Found, type Material, withoutFolders } from './found.ts';
import { gapAt, reasons } from './gaps.ts';
import { withinSize } from './material.ts';
import { decodePath, isMissing, onDisk } from './names.ts';
import { keepPages } from './pages.ts';
import { type Keeping, noteGrowth } from './prune.ts';
import { type Entry, publish, readPage, readSave, type Save, type Subject, savePath } from './store.ts';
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
const idLength = 10;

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
  const earlier = request.earlier ? readSave(store, request.earlier) : undefined;
  const known = new Map(
    earlier?.pages.flatMap(({ hash }) => readPage(store, hash) ?? []).map((entry) => [entry.path, entry]),
  );
  const { entries, gaps } = copyIn(material, known, request, writer);
  const files = withoutFolders(entries);
  if (files.length === 0) return { isNew: true, gaps };
  const isRepeat =
    earlier &&
    subject.kind === 'checkpoint' &&
    entries.length === known.size &&
    entries.every((entry) => known.get(entry.path) === entry);
  const pages = isRepeat ? earlier.pages : keepPages(writer, entries, limits.maxBytes * largeShare);
  const id = isRepeat ? randomId() : idOf([subject, subject.event ?? time], files);
  const bytes = files.reduce((total, entry) => total + (entry.kind === 'file' ? entry.size : 0), 0);
  const recorded = gaps.slice(0, mostGapsRecorded);
  const save = { id, time, ...subject, files: files.length, bytes, pages, gaps: recorded, limits };
  noteGrowth(request, writer.added);
  const isNew = !existsSync(savePath(store, id));
  if (isNew) publish(work, savePath(store, id), JSON.stringify(save));
  return { save, isNew, gaps };
}

const randomId = (): string =>
  Math.floor(Math.random() * 16 ** idLength)
    .toString(16)
    .padStart(idLength, '0');

/** Two handlers that save the same files for the same event arrive at the same id. */
function idOf(event: unknown, files: Entry[]): string {
  const digest = sha256().update(JSON.stringify(event));
  for (const entry of files) digest.update(entry.path + (entry.kind === 'file' ? entry.hash : ''));
  return digest.digest('hex').slice(0, idLength);
}

function isUnchanged(entry: Entry, { kind, mode, stamp }: Found): boolean {
  if (entry.kind !== kind) return false;
  return entry.kind === 'folder' ? entry.mode === mode : !!stamp && entry.stamp === stamp;
}

function copyIn(
  material: Material,
  known: Map<string, Entry>,
  request: Request,
  writer: Writer,
): { entries: Entry[]; gaps: Gap[] } {
  const entries: Entry[] = [];
  const changed: Found[] = [];
  for (const each of material.found) {
    const entry = known.get(each.path);
    if (entry && isUnchanged(entry, each)) entries.push(entry);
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
  return { entries, gaps };
}

function entryFor({ path, kind, mode, size, stamp }: Found, writer: Writer): Entry {
  if (kind === 'folder') return { path, kind, mode };
  if (kind === 'link') return { path, kind, target: decodePath(readlinkSync(onDisk(path), 'latin1')), stamp };
  const content = keepFile(writer, path, size);
  return { path, kind, mode, size: content.size, hash: content.hash, stamp };
}
