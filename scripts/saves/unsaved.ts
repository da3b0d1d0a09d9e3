import { isKnown } from '../../hooks/model/holes.ts';
import type { Gap, Target } from '../../hooks/model/saves.ts';
import { ancestors, isInside } from '../../hooks/paths/paths.ts';
import { isGenerated, isGeneratedIfIgnored } from '../../hooks/paths/replaceable.ts';
import { type Repository, repositoryOf } from '../../hooks/paths/repository.ts';
import { nodeFiles } from '../site/node-files.ts';
import { crowdIn } from './crowds.ts';
import { type Found, foundAt, type Material } from './found.ts';
import { gapAt, reasons } from './gaps.ts';
import { filteredFiles, gitAt, indexOf, statusOf } from './git.ts';
import { databaseOf, journalsOf } from './journals.ts';
import { childOf, isText, look, nameOf, namesIn, parentOf } from './names.ts';
import { coveredBy, isWithin, startOf } from './patterns.ts';

export interface Bounds {
  deadline: number;
  /** The project, which is work even inside a build folder. */
  root?: string;
  mostFiles: number;
  mostRepositories?: number;
  /** Paths that start with one of these are passed over. */
  leftAlone?: string[];
  /** Folders that an earlier search found to hold too many files. */
  crowds?: string[];
}

interface Search extends Bounds {
  isRemoved(path: string): boolean;
  rebuildable: Set<string>;
  repositories: number;
  gaps: Gap[];
}

/** More would not fit on a command line. */
const mostPathspecs = 50;

/** What lies at or below the targets, that git cannot give back and no tool can rebuild. */
export function findUnsaved(targets: Target[], bounds: Bounds): Material {
  const paths = targets.flatMap(({ path }) => [path, ...journalsOf(path)]);
  const isRemoved = coveredBy(targets.filter(({ removes }) => removes).map(({ path }) => path));
  const search: Search = { ...bounds, isRemoved, rebuildable: new Set(), repositories: 0, gaps: [] };
  const seen = walk(paths.map(startOf), search);
  // Only a pattern makes the search look at more than is wanted.
  const isWanted = paths.every(isKnown) ? (): boolean => true : coveredBy(paths);
  const found = [...seen.values()].flatMap((each) => (each && isWanted(each.path) ? each : []));
  // A journal is of use only with its database as it is now, even if git has that.
  const databases = new Set(found.flatMap(({ path }) => databaseOf(path) ?? []));
  const lacking = [...databases].filter((path) => !(seen.has(path) && isWanted(path)));
  const extra = lacking.flatMap((path) => foundAt(path) ?? []).filter(({ kind }) => kind === 'file');
  return { found: found.concat(extra), gaps: search.gaps };
}

/** Each path that was reached, and what is there. */
function walk(starts: string[], search: Search): Map<string, Found | undefined> {
  const { leftAlone = [], crowds = [] } = search;
  // A map's loop also visits what is added on the way. So a search that is cut short has the files nearest the top.
  const seen = new Map<string, Found | undefined>(narrowed(starts, search).map((path) => [path, undefined]));
  let isFull = false;
  for (const path of seen.keys()) {
    if (isGenerated(nameOf(path)) || search.rebuildable.has(path)) continue;
    if (leftAlone.some((start) => path.startsWith(start) || start === `${path}/`)) continue;
    try {
      const found = foundAt(path);
      seen.set(path, found);
      if (found?.kind !== 'folder') continue;
      if (crowds.includes(path) && !starts.includes(path)) leaveOut([path], reasons.crowd, search);
      else if (isFull) leaveOut([path], reasons.count, search);
      else for (const each of unsavedBelow(path, search)) seen.set(each, seen.get(each));
      while (seen.size > search.mostFiles && !isFull) isFull = !makeRoom(seen, starts, search);
    } catch (error) {
      search.gaps.push(gapAt(path, error));
    }
  }
  return seen;
}

/**
 * Leaves out the most crowded folder whole, so that a data set does not take the room of the work beside it. If none stands
 * out, it leaves out the last paths instead and returns false.
 */
function makeRoom(seen: Map<string, unknown>, starts: string[], search: Search): boolean {
  const paths = [...seen.keys()];
  const last = paths.at(-1) ?? '';
  const top = starts.find((start) => isInside(last, start)) ?? last;
  const crowd = crowdIn(top, paths, search.mostFiles / 10);
  const excess = crowd ? paths.filter((path) => path.startsWith(`${crowd}/`)) : paths.slice(search.mostFiles);
  for (const path of excess) seen.delete(path);
  if (crowd) leaveOut([crowd], reasons.crowd, search);
  else leaveOut([...new Set(excess.map(parentOf))], reasons.count, search);
  return !!crowd;
}

/** Swaps the paths that lie in a repository for what git cannot give back of them. */
function narrowed(paths: string[], search: Search): string[] {
  const repositories = new Map([...new Set(paths.map(parentOf))].map((each) => [each, repositoryOf(each, nodeFiles)]));
  const groups = new Map<string | undefined, { repository?: Repository; paths: string[] }>();
  for (const path of paths) {
    const isTop = nodeFiles.kind(childOf(path, '.git')) && look(path)?.isDirectory();
    const repository = isTop ? undefined : repositories.get(parentOf(path));
    const group = groups.get(repository?.root) ?? { repository, paths: [] };
    groups.set(repository?.root, group);
    group.paths.push(path);
  }
  return [...groups.values()].flatMap(
    ({ repository, paths: own }) =>
      (repository && unsavedIn(repository, own, search)) ?? own.filter((path) => !isWithin(path, search.rebuildable)),
  );
}

function unsavedBelow(folder: string, search: Search): string[] {
  if (Date.now() > search.deadline) return leaveOut([folder], reasons.time, search);
  const names = namesIn(folder);
  // Cargo, uv and others mark what they can rebuild.
  if (names.includes('CACHEDIR.TAG') && !names.includes('.git') && mayBeOutput(folder, search)) return [];
  const marker = childOf(folder, '.git');
  const repository = names.includes('.git') ? repositoryOf(folder, nodeFiles) : undefined;
  const unsaved =
    (repository?.root === folder ? unsavedIn(repository, [folder], search) : undefined) ??
    names.filter((name) => name !== '.git').map((name) => childOf(folder, name));
  return search.isRemoved(marker) ? [...unsaved, marker] : unsaved;
}

/** Undefined if git can give back none of them, as when it does not answer or its objects are about to go too. */
function unsavedIn({ root, commonDir }: Repository, paths: string[], search: Search): string[] | undefined {
  if (++search.repositories > (search.mostRepositories ?? Number.POSITIVE_INFINITY))
    return leaveOut(paths, reasons.repositories, search);
  const git = gitAt(root, search.deadline);
  const pathspecs = pathspecsFor(paths, root);
  const differences = git && statusOf(git, pathspecs);
  const unanswered = (): [] | undefined =>
    Date.now() >= search.deadline ? leaveOut(paths, reasons.time, search) : undefined;
  if (!git || !differences) return unanswered();
  for (const { path, staged } of differences)
    if (staged === '!' && isGeneratedIfIgnored(nameOf(path)) && mayBeOutput(path, search)) search.rebuildable.add(path);
  const differing = new Set(differences.map(({ path }) => path));
  if (search.isRemoved(`${commonDir}/objects`) || paths.every((path) => isWithin(path, differing))) return undefined;
  const index = indexOf(git, pathspecs);
  if (!index) return unanswered();
  // Git is silent about a path that it does not know, such as one in .git or one spelled in another case.
  const known = new Set(paths.includes(root) ? [root] : index.tracked().flatMap(ancestors));
  const asked = new Set(paths.filter((path) => known.has(path)));
  const listed = [...differing, ...index.unwatched, ...index.submodules, ...filteredFiles(git)];
  return [
    ...paths.filter((path) => !asked.has(path) && !isWithin(path, search.rebuildable)),
    ...listed.filter((path) => isWithin(path, asked)),
  ];
}

function mayBeOutput(path: string, { root }: Search): boolean {
  return !(root && isInside(root, path)) && !!look(path)?.isDirectory();
}

function pathspecsFor(paths: string[], root: string): string[] {
  if (paths.length > mostPathspecs || paths.includes(root) || !paths.every(isText)) return [];
  return paths.map((path) => `:(literal)${path.slice(childOf(root, '').length)}`);
}

function leaveOut(paths: string[], why: string, { gaps }: Search): [] {
  for (const path of paths) gaps.push({ path, why });
  return [];
}
