import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { UserError } from '../../hooks/model/user-error.ts';
import { look } from './names.ts';
import { makeStore } from './store.ts';

// A save counts on contents that are already stored, so pruning must not run beside it. Each process first announces
// itself with a folder and then looks for the other kind, so at least one of the two sees the other. The folder also
// holds its drafts. A process that was killed leaves only that folder, and the next one removes it.

type Role = 'save' | 'prune';

/** A process id may have been reused, so a folder that has been idle for this long is abandoned. */
const idleMilliseconds = { save: 600_000, prune: 60_000 };

/** Runs work while nothing is pruned. Many may do so at once. */
export function whileSaving<Result>(store: string, deadline: number, work: (folder: string) => Result): Result {
  return announced(store, 'save', (folder) => {
    while (isActive(store, 'prune')) {
      if (Date.now() > deadline) throw new UserError('the store is busy');
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
    }
    return work(folder);
  });
}

/** Runs work only if nothing is being saved. */
export function ifIdle<Result>(store: string, work: (folder: string) => Result): Result | undefined {
  return announced(store, 'prune', (folder) => (isActive(store, 'save') ? undefined : work(folder)));
}

function announced<Result>(store: string, role: Role, work: (folder: string) => Result): Result {
  const folder = `${store}/work/${role}-${process.pid}-${Math.random().toString(36).slice(2)}`;
  makeStore(store);
  mkdirSync(folder, { mode: 0o700 });
  try {
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function isActive(store: string, role: Role): boolean {
  const folders = readdirSync(`${store}/work`).filter((name) => name.startsWith(role));
  const live = folders.filter((name) => {
    const folder = `${store}/work/${name}`;
    const isRecent = Date.now() - (look(folder)?.mtimeMs ?? 0) < idleMilliseconds[role];
    if (isRecent && isRunning(Number(name.split('-')[1]))) return true;
    rmSync(folder, { recursive: true, force: true });
    return false;
  });
  return live.length > 0;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
