import { appendFileSync, rmSync } from 'node:fs';
import { messageOf } from '../../hooks/model/user-error.ts';
import { excerpt } from '../../hooks/report/message.ts';
import { nodeFiles } from '../site/node-files.ts';
import { ageOf, grant, sum } from './claims.ts';
import { reasons } from './gaps.ts';
import { look } from './names.ts';
import { allSaves, type Limits, publish, type Save, savePath } from './store.ts';
import { ifIdle } from './turns.ts';

/** Where the store is, and how much this install keeps in it. */
export interface Keeping {
  store: string;
  limits: Limits;
}

const day = 86_400_000;

/** It has the time of the last pruning, the bytes that this left, and a line for each growth since. */
const usageFile = ({ store, limits }: Keeping): string => `${store}/notes/usage-${limits.maxBytes}`;

export function noteGrowth(keeping: Keeping, bytes: number): void {
  if (bytes > 0) appendFileSync(usageFile(keeping), `${bytes}\n`, { mode: 0o600 });
}

/** Prunes if that is due. Returns what the user should be told. A failure leaves what has been saved safe. */
export function tidy(keeping: Keeping): string | undefined {
  try {
    return isDue(keeping) ? ifIdle(keeping.store, (work) => prune(keeping, work)) : undefined;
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

/** Returns a warning if a recent call's save has had to give way. */
function prune(keeping: Keeping, work: string): string | undefined {
  const { store, limits: own } = keeping;
  // All installs share the store, so another's saves are held to the limits that they were made under.
  const saves = allSaves(store)
    .map((save) => (save.limits.install === own.install ? { ...save, limits: own } : save))
    .filter((save) => ageOf(save) <= save.limits.days * day)
    .reverse();
  const { kept, rooms, refused } = grant(store, saves);
  const remaining = saves.filter(({ pages }) => pages.some(({ hash }) => kept.has(hash)));
  const names = new Set(remaining.map(({ id }) => `${id}.json`));
  // In this order, a kill leaves no save without its contents.
  for (const save of remaining.filter(({ pages }) => pages.some(({ hash }) => !kept.has(hash))))
    publish(work, savePath(store, save.id), JSON.stringify(thinned(save, kept)));
  removeFrom(`${store}/saves`, (name) => !names.has(name));
  removeFrom(`${store}/contents`, (name) => !kept.has(name));
  removeFrom(`${store}/notes`, (name) => Date.now() - (look(`${store}/notes/${name}`)?.mtimeMs ?? 0) > 30 * day);
  publish(work, usageFile(keeping), `pruned ${Date.now()}\n${rooms.get(own.maxBytes)?.all ?? 0}\n`);
  const [missed] = refused.filter(({ save, newer }) => save.kind === 'call' && newer === 0 && ageOf(save) < day);
  const advice = 'undo.maxMegabytes sets its size.';
  return (
    missed &&
    `hookrail's store is full, and no longer has all it saved before: ${excerpt(missed.save.command, 80)}. ${advice}`
  );
}

function thinned(save: Save, kept: Set<string>): Save {
  const lost = new Set(save.pages.filter(({ hash }) => !kept.has(hash)).map(({ large }) => large));
  const gaps = [...lost].map((large) =>
    large ? { path: large, why: reasons.pruned } : { path: save.root, why: `partly ${reasons.pruned}` },
  );
  return { ...save, pages: save.pages.filter(({ hash }) => kept.has(hash)), gaps: [...gaps, ...save.gaps] };
}

function removeFrom(folder: string, isUnwanted: (name: string) => boolean): void {
  for (const name of nodeFiles.list(folder).filter(isUnwanted)) rmSync(`${folder}/${name}`, { force: true });
}
