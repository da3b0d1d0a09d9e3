import { look } from './names.ts';
import { contentPath, readPage, type Save } from './store.ts';

// Which pages and contents stay when the store is pruned.

const minute = 60_000;
const hour = 60 * minute;

export const sum = (sizes: number[]): number => sizes.reduce((total, size) => total + size, 0);
export const ageOf = ({ time }: Save): number => Date.now() - Date.parse(time);

/** A save's need for a page. `newer` counts the later versions of the large file in it. */
interface Claim {
  save: Save;
  hash: string;
  newer: number;
}

/**
 * The best claim first. That is the newest, but each later version of a large file makes an earlier one count as four times
 * as old. So a database that keeps changing pushes out its own past, and not the only copy of something else.
 */
function claimsOf(newestFirst: Save[]): Claim[] {
  const claims = new Map<string, Claim & { weight: number }>();
  const versions = new Map<string, number>();
  for (const save of newestFirst) {
    for (const { hash, large } of save.pages) {
      const key = `${hash} ${save.kind} ${save.limits.maxBytes}`;
      if (claims.has(key)) continue;
      const newer = (large && versions.get(large)) || 0;
      if (large) versions.set(large, newer + 1);
      claims.set(key, { save, hash, newer, weight: Math.log(Math.max(0, ageOf(save)) + minute) + newer * Math.log(4) });
    }
  }
  return [...claims.values()].sort((one, other) => one.weight - other.weight);
}

interface Grant {
  /** The hashes of pages and contents. */
  kept: Set<string>;
  /** The bytes in use, by size limit. */
  rooms: Map<number, { all: number; checkpoints: number }>;
  refused: Claim[];
}

/** Grants each claim that still fits. Saves with the same size limit share that room, and checkpoints may take half. */
export function grant(store: string, newestFirst: Save[]): Grant {
  const kept = new Set<string>();
  const rooms: Grant['rooms'] = new Map();
  const refused: Claim[] = [];
  for (const claim of claimsOf(newestFirst)) {
    const { save, hash } = claim;
    const { maxBytes } = save.limits;
    const needs = kept.has(hash) ? new Map() : contentsOf(store, hash, kept);
    const more = sum([...needs.values()]);
    const used = rooms.get(maxBytes) ?? { all: 0, checkpoints: 0 };
    const next = { all: used.all + more, checkpoints: used.checkpoints + (save.kind === 'checkpoint' ? more : 0) };
    const isRecent = ageOf(save) < hour;
    // Making a little more room than is needed keeps a full store from being pruned at every save.
    const fits = next.all <= maxBytes * (isRecent ? 1 : 0.8) && next.checkpoints <= maxBytes / 2;
    if (more === 0 || fits || (isRecent && save === newestFirst[0])) {
      for (const content of needs.keys()) kept.add(content);
      rooms.set(maxBytes, next);
    } else refused.push(claim);
  }
  return { kept, rooms, refused };
}

/** The size of each content that a page needs beyond those already kept. */
function contentsOf(store: string, page: string, kept: Set<string>): Map<string, number> {
  const sizes = new Map([[page, look(contentPath(store, page))?.size ?? 0]]);
  for (const entry of readPage(store, page) ?? [])
    if (entry.kind === 'file' && !kept.has(entry.hash)) sizes.set(entry.hash, entry.size);
  return sizes;
}
