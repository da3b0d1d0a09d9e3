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

const listOf = (words: string): string[] =>
  words
    .split(' ')
    .map((word) => word.trim())
    .filter(Boolean);

/** What tools and operating systems leave behind, and make again. */
const rebuildable =
  listOf(`node_modules __pycache__ .pytest_cache .mypy_cache .ruff_cache .next .nuxt .svelte-kit .turbo
  .parcel-cache .DS_Store .metadata_never_index .Spotlight-V100 .fseventsd .localized __MACOSX Thumbs.db`);

/** By its name alone, wherever it is. */
export function isRebuildable(path: string): boolean {
  const name = path.slice(path.lastIndexOf('/') + 1);
  return (
    path.includes('/') && (rebuildable.includes(name) || (name[0] === '.' && path.endsWith(`/node_modules/${name}`)))
  );
}

/** Each is one tool's, which downloads or builds it all again. */
const toolCaches = listOf(`.gradle/caches .cargo/registry go/pkg/mod .bun/install/cache .yarn/berry/cache .pnpm-store
  Library/pnpm/store .local/share/pnpm/store .nuget/packages Library/Developer/Xcode/DerivedData AppData/Local/npm-cache`);

/** Only what is below these: as a whole they hold more than whoever clears one means. */
const sharedCaches = listOf('.cache .npm Library/Caches');

/** What Claude Code keeps for a session or a team. Not transcripts, plans or file history. */
const claudeScratch = listOf('teams tasks todos debug shell-snapshots session-env paste-cache statsig cache');

function holderOf(path: string, base: string, folders: string[]): string | undefined {
  if (!isInside(path, base)) return undefined;
  return folders.map((folder) => `${base}/${folder}`).find((folder) => isInside(path, folder));
}

export function isHomeCache(path: string, { home }: Place): boolean {
  const shared = holderOf(path, home, sharedCaches);
  return shared ? path.length > shared.length : !!holderOf(path, home, toolCaches);
}

export function isClaudeScratch(path: string, { userDir }: Place): boolean {
  return !!holderOf(path, userDir, claudeScratch);
}
