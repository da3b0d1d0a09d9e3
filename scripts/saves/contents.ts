import type { Hash } from 'node:crypto';
import { closeSync, constants, fstatSync, openSync, readSync, renameSync, writeSync } from 'node:fs';
import { createRequire } from 'node:module';
import { UserError } from '../../hooks/model/user-error.ts';
import { reasons } from './gaps.ts';
import { look, onDisk } from './names.ts';
import { contentPath } from './store.ts';

export interface Content {
  hash: string;
  size: number;
}

/** One process's access to the store. */
export interface Writer {
  store: string;
  work: string;
  deadline: number;
  /** The bytes that it has added so far. */
  added: number;
}

const chunk = Buffer.allocUnsafe(1024 * 1024);

let crypto: typeof import('node:crypto') | undefined;

/** Loading it would be a tenth of a checkpoint that finds nothing new. */
export function sha256(): Hash {
  crypto ??= createRequire(process.execPath)('node:crypto') as typeof import('node:crypto');
  return crypto.createHash('sha256');
}

export const hashOf = (bytes: string | Buffer): string => sha256().update(bytes).digest('hex');

/** The flags keep a FIFO or a symlink that has just appeared from being read. */
function reading<Result>(path: string, use: (descriptor: number) => Result): Result {
  const descriptor = openSync(onDisk(path), constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Each chunk is overwritten by the next. */
const nextChunk = (descriptor: number): Buffer => chunk.subarray(0, readSync(descriptor, chunk, 0, chunk.length, null));

function eachChunk(path: string, use: (bytes: Buffer) => void): void {
  reading(path, (descriptor) => {
    for (let bytes = nextChunk(descriptor); bytes.length > 0; bytes = nextChunk(descriptor)) use(bytes);
  });
}

export function hashOfFile(path: string): string {
  const hash = sha256();
  eachChunk(path, (bytes) => hash.update(bytes));
  return hash.digest('hex');
}

export const headOf = (path: string): Buffer => reading(path, nextChunk);

/**
 * Written in place, since a rename would cost as much as all the rest. A content that a kill has left short is in no save,
 * and is completed here. Nothing is truncated, so another writer of the same bytes does no harm.
 */
export function keepBytes(writer: Writer, bytes: Buffer): Content {
  const content = { hash: hashOf(bytes), size: bytes.length };
  writing(contentPath(writer.store, content.hash), constants.O_WRONLY | constants.O_CREAT, (descriptor) => {
    if (fstatSync(descriptor).size === content.size) return;
    writeAll(descriptor, bytes);
    writer.added += content.size;
  });
  return content;
}

/** The hash is of the bytes that were copied, so it holds even for a file that changes meanwhile. */
export function keepFile(writer: Writer, path: string, expectedSize: number): Content {
  const head = expectedSize < chunk.length ? headOf(path) : undefined;
  if (head?.length === expectedSize) return keepBytes(writer, head);
  const draft = `${writer.work}/draft`;
  const hash = sha256();
  let size = 0;
  writing(draft, 'w', (descriptor) =>
    eachChunk(path, (bytes) => {
      if (Date.now() > writer.deadline) throw new UserError(reasons.time);
      hash.update(bytes);
      writeAll(descriptor, bytes);
      size += bytes.length;
    }),
  );
  const content = { hash: hash.digest('hex'), size };
  const stored = contentPath(writer.store, content.hash);
  if (look(stored)?.size === size) return content;
  renameSync(draft, stored);
  writer.added += size;
  return content;
}

function writing(path: string, flags: string | number, use: (descriptor: number) => void): void {
  const descriptor = openSync(path, flags, 0o600);
  try {
    use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function writeAll(descriptor: number, bytes: Buffer): void {
  for (let written = 0; written < bytes.length; ) written += writeSync(descriptor, bytes, written);
}
