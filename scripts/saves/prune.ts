import { appendFileSync, rmSync } from 'node:fs';
import { messageOf } from '../../hooks/model/user-error.ts';
import { nodeFiles } from '../site/node-files.ts';
import { look } from './names.ts';
import { allSaves, contentPath, type Limits, publish, readPage, type Save } from './store.ts';
import { ifIdle } from './turns.ts';

/** Where the store is, and how much this install keeps in it. */
export interface Keeping {
  store: string;
  limits: Limits;
}

const hour = 3_600_000;
const day = 24 * hour;

/** It has the time of the last pruning, the bytes that this left, and a line for each growth since. */
const usageFile = ({ store, limits }: Keeping): string => `${store}/notes/usage-${limits.maxBytes}`;

export function noteGrowth(keeping: Keeping, bytes: number): void {
  if (bytes > 0) appendFileSync(usageFile(keeping), `${bytes}\n`, { mode: 0o600 });
}

/** Prunes if that is due. Returns a warning for the user if it fails, which leaves what has been saved safe. */
export function tidy(keeping: Keeping): string | undefined {
  try {
    if (isDue(keeping)) ifIdle(keeping.store, (work) => prune(keeping, work));
    return undefined;
  } catch (error) {
    return `hookrail cannot prune its saves: ${messageOf(error)}`;
  }
}

function isDue(keeping: Keeping): boolean {
  if (nodeFiles.kind(`${keeping.store}/saves`) !== 'folder') return false;
  const { days, maxBytes } = keeping.limits;
  const [heading = '', ...sizes] = (nodeFiles.read(usageFile(keeping)) ?? '').split('\n');
  const prunedAt = heading.startsWith('pruned ') ? Number(heading.slice('pruned '.length)) : 0;
  return Date.now() - prunedAt > (days * day) / 50 || sum(sizes.map(Number)) > maxBytes;
}

const sum = (sizes: number[]): number => sizes.reduce((total, size) => total + size, 0);

/**
 * Keeps each save that still fits, newest first. All installs share the store, so another's saves are held to the limits
 * that they were made under, and those with the same size limit share that room. Checkpoints may take only half of it, so
 * that a large file that keeps changing does not push out what was saved from a deletion.
 */
function prune(keeping: Keeping, work: string): void {
  const { store, limits: own } = keeping;
  const kept = new Set<string>();
  const keptSaves = new Set<string>();
  const rooms = new Map<number, { all: number; checkpoints: number }>();
  for (const save of allSaves(store).reverse()) {
    const { days, maxBytes } = save.limits.install === own.install ? own : save.limits;
    const age = Date.now() - Date.parse(save.time);
    if (age > days * day) continue;
    const needs = contentsOf(store, save, kept);
    const more = sum([...needs.values()]);
    const used = rooms.get(maxBytes) ?? { all: 0, checkpoints: 0 };
    const next = { all: used.all + more, checkpoints: used.checkpoints + (save.kind === 'checkpoint' ? more : 0) };
    // Making a little more room than is needed keeps a full store from being pruned at every save.
    const fits = next.all <= maxBytes * (age < hour ? 1 : 0.8) && next.checkpoints <= maxBytes / 2;
    const isJustMade = used.all === 0 && age < hour;
    if (more > 0 && !fits && !isJustMade) continue;
    for (const hash of needs.keys()) kept.add(hash);
    keptSaves.add(`${save.id}.json`);
    rooms.set(maxBytes, next);
  }
  // In this order, a kill leaves no save without its contents.
  removeFrom(`${store}/saves`, (name) => !keptSaves.has(name));
  removeFrom(`${store}/contents`, (name) => !kept.has(name));
  removeFrom(`${store}/notes`, (name) => Date.now() - (look(`${store}/notes/${name}`)?.mtimeMs ?? 0) > 30 * day);
  publish(work, usageFile(keeping), `pruned ${Date.now()}\n${rooms.get(own.maxBytes)?.all ?? 0}\n`);
}

/** The size of each content that a save needs beyond those already kept. */
function contentsOf(store: string, save: Save, kept: Set<string>): Map<string, number> {
  const sizes = new Map<string, number>();
  for (const page of save.pages.filter((hash) => !kept.has(hash))) {
    sizes.set(page, look(contentPath(store, page))?.size ?? 0);
    for (const entry of readPage(store, page) ?? [])
      if (entry.kind === 'file' && !kept.has(entry.hash)) sizes.set(entry.hash, entry.size);
  }
  return sizes;
}

function removeFrom(folder: string, isUnwanted: (name: string) => boolean): void {
  for (const name of nodeFiles.list(folder).filter(isUnwanted)) rmSync(`${folder}/${name}`, { force: true });
}
