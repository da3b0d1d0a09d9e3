import type { Place } from '../model/host.ts';
import { join } from './paths.ts';

type User = Pick<Place, 'userDir'>;

/** Holds what must stay out of repositories: the shared log, the saves, the code cache and the plugin's stable copy. */
export const stateDir = (user: User): string => join(user.userDir, 'hookrail');

/** Holds the saves, in a folder for each version of their format. */
export const savesFolder = (user: User): string => `${stateDir(user)}/saves`;

/** Also by its usual spelling, since `userDir` has its symlinks followed. */
export function isInSaves(path: string, user: User): boolean {
  if (!/\/saves(?:\/|$)/i.test(path)) return false;
  const lower = `${path.toLowerCase()}/`;
  return lower.includes('/.claude/hookrail/saves/') || lower.startsWith(`${savesFolder(user).toLowerCase()}/`);
}
