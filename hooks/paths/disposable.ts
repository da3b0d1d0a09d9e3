import type { Place } from '../model/host.ts';
import { isInside } from './paths.ts';

const tempFolders = [
  '/tmp',
  '/var/tmp',
  '/private/tmp',
  '/private/var/tmp',
  '/var/folders',
  '/private/var/folders',
  '/dev/shm',
];

export function isTempFolder(path: string): boolean {
  return tempFolders.includes(path);
}

/** Below a temp folder. A home folder that lives in one, as in some containers, is still a home. */
export function isInTemp(path: string, { temp, home }: Place): boolean {
  const isHomeIn = (folder: string): boolean => isInside(path, home) && isInside(home, folder);
  return [temp, ...tempFolders].some((folder) => isInside(path, folder) && path !== folder && !isHomeIn(folder));
}

/** By its name alone, wherever it is. */
export function isRebuildable(path: string): boolean {
  return /\/(?:node_modules|__pycache__|\.pytest_cache|\.mypy_cache|\.DS_Store)$/.test(path);
}

export function isHomeCache(path: string, { home }: Place): boolean {
  const caches = /^\/(?:\.cache|\.npm|\.gradle\/caches|Library\/Caches|Library\/Developer\/Xcode\/DerivedData)\/./;
  return isInside(path, home) && caches.test(path.slice(home.length));
}
