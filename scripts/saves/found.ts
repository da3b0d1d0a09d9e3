import type { Gap } from '../../hooks/model/saves.ts';
import { look } from './names.ts';

/** A file, symlink or folder. A save may hold a great many, so this is much smaller than Node's `Stats`. */
export interface Found {
  path: string;
  kind: 'file' | 'link' | 'folder';
  mode: number;
  /** Zero unless it is a file. */
  size: number;
  born: number;
  /** Changes whenever the file does. Absent if it is too new to tell. */
  stamp?: string;
}

/** What to save, and what is already known to be missing from it. */
export interface Material {
  found: Found[];
  gaps: Gap[];
}

/** A file may change again within one tick of the disk's clock, and the coarsest ticks every two seconds. */
const tickMilliseconds = 2000;

/** Undefined if nothing is there, or only a device, a socket or a pipe. */
export function foundAt(path: string): Found | undefined {
  const stats = look(path);
  const kind = stats?.isFile() ? 'file' : stats?.isDirectory() ? 'folder' : stats?.isSymbolicLink() && 'link';
  if (!stats || !kind) return undefined;
  const { ino, size, mode, mtimeMs, ctimeMs, birthtimeMs } = stats;
  const isSettled = Date.now() - Math.max(ctimeMs, mtimeMs) > tickMilliseconds;
  return {
    path,
    kind,
    mode: mode & 0o7777,
    size: kind === 'file' ? size : 0,
    // Some disks keep no time of birth.
    born: Math.min(birthtimeMs || mtimeMs, mtimeMs),
    stamp: isSettled ? [ino, size, Math.floor(mtimeMs), Math.floor(ctimeMs)].join(':') : undefined,
  };
}

export const withoutFolders = <Item extends Pick<Found, 'kind'>>(items: Item[]): Item[] =>
  items.filter(({ kind }) => kind !== 'folder');
