import { fillHoles, found, isKnown, splitAtHoles } from '../../hooks/model/holes.ts';
import { ancestors } from '../../hooks/paths/paths.ts';
import { parentOf } from './names.ts';

/** The folder to search for a target, or the target itself if it has no hole. */
export function startOf(path: string): string {
  return isKnown(path) ? path : parentOf(splitAtHoles(path)[0] ?? '');
}

export const isWithin = (path: string, folders: Set<string>): boolean =>
  folders.size > 0 && ancestors(path).some((each) => folders.has(each));

/** Whether a path is one of the targets, or lies in one. For a pattern, it errs towards yes. */
export function coveredBy(targets: string[]): (path: string) => boolean {
  const exact = new Set(targets.filter(isKnown));
  const patterns = targets.filter((path) => !isKnown(path)).map(matcherFor);
  return (path) => isWithin(path, exact) || patterns.some((matches) => matches(path));
}

function matcherFor(pattern: string): (path: string) => boolean {
  const start = startOf(pattern).replace(/\/$/, '');
  const glob = fillHoles(pattern.slice(start.length).replaceAll(`/${found}/`, '*/'), '*');
  const source = glob
    .replace(/\[.+\]|[?\\]/g, '*')
    .replace(/[$()+.[\]^{|}]/g, '\\$&')
    .replace(/\*+/g, '.*');
  const expression = new RegExp(`^${source}(?:/|$)`, 'is');
  return (path) => path.startsWith(`${start}/`) && expression.test(path.slice(start.length));
}
