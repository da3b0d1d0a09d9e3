import type { Place } from '../../hooks/model/host.ts';
import { savesFolder } from '../../hooks/paths/store.ts';

// All that a call with nothing to save needs to know of the store. The fast lane uses it too.

export const checkpointMilliseconds = 3 * 60_000;

export const storeOf = (user: Pick<Place, 'userDir'>): string => `${savesFolder(user)}/v1`;

/** It is written at each of the run's checkpoints, so its age is the time since the last. */
export const runFile = (store: string, session: string): string => noteFile(store, 'run', session);

export function noteFile(store: string, kind: 'run' | 'project', name: string): string {
  return `${store}/notes/${kind}-${name.replace(/[^\w-]/g, '_').slice(-100)}`;
}
