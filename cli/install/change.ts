import { fingerprint, lineEnd, readExact } from './text.ts';

/** One file of a plan. An undefined text means that there is no file. */
export interface Change {
  path: string;
  before: string | undefined;
  after: string | undefined;
  /** The user edited this file, so it stays as it is. `after` is only shown. */
  kept?: boolean;
}

/** A change, with what the receipt must remember about it. */
export interface Step<Memo> {
  change: Change;
  record: Memo;
}

export const isNeeded = ({ before, after }: Change): boolean => before !== after;

/** Replaces or deletes a file that is ours alone. A copy that differs only in line ends is already right. */
export function overwrite(path: string, text: string | undefined): Change {
  const before = readExact(path);
  const isSame = before !== undefined && text !== undefined && fingerprint(before) === fingerprint(text);
  return { path, before, after: isSame ? before : text };
}

/** Replaces or deletes a file unless it has changed since we wrote it, which `hash` records. */
export function unlessEdited(path: string, text: string | undefined, hash?: string): Step<string | undefined> {
  const { before, after } = overwrite(path, text);
  const kept = before !== undefined && before !== after && fingerprint(before) !== hash;
  return {
    change: { path, before, after: after?.replace(/\r?\n/g, lineEnd(before ?? '')), kept },
    record: kept ? hash : text && fingerprint(text),
  };
}
