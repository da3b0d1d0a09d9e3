import { isUtf8 } from 'node:buffer';
import { lstatSync, readdirSync, type Stats } from 'node:fs';

// A file's name is bytes. In a name that is not UTF-8, each byte above 127 is kept as a lone surrogate, U+DC80 and up.
// These paths are never normalised, since a backslash may be part of a name.

const strayBytes = /([\udc80-\udcff])/u;

/** Takes a path that was read as latin1, a character for each byte. */
export function decodePath(latin1: string): string {
  return latin1.replace(/[^/]*[\x80-\xff][^/]*/g, (name) => {
    const bytes = Buffer.from(name, 'latin1');
    if (isUtf8(bytes)) return bytes.toString();
    return name.replace(/[\x80-\xff]/g, (byte) => String.fromCharCode(0xdc00 + byte.charCodeAt(0)));
  });
}

export const isText = (path: string): boolean => !strayBytes.test(path);

/** The path as the file system wants it. */
export function onDisk(path: string): string | Buffer {
  if (isText(path)) return path;
  const pieces = path.split(strayBytes);
  return Buffer.concat(
    pieces.map((piece, at) => (at % 2 ? Buffer.of(piece.charCodeAt(0) - 0xdc00) : Buffer.from(piece))),
  );
}

export const childOf = (folder: string, name: string): string => (folder.endsWith('/') ? folder : `${folder}/`) + name;
export const parentOf = (path: string): string => path.slice(0, path.lastIndexOf('/')) || '/';
export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

export function namesIn(folder: string): string[] {
  return readdirSync(onDisk(folder), 'latin1').map(decodePath);
}

export function isMissing(error: unknown): boolean {
  return ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG', 'ELOOP'].includes((error as NodeJS.ErrnoException).code ?? '');
}

/** What is at a path, without following a symlink there. */
export function look(path: string): Stats | undefined {
  try {
    return lstatSync(onDisk(path), { throwIfNoEntry: false });
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}
