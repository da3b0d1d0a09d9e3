import { childOf } from './names.ts';

/**
 * The folder below `top` that most of the paths lie in: the largest one there, and then any inside that holds over half of
 * it. Undefined if it has fewer than `fewest`.
 */
export function crowdIn(top: string, paths: string[], fewest: number): string | undefined {
  const start = childOf(top, '');
  const groups = new Map<string, string[]>();
  for (const path of paths) {
    const end = path.startsWith(start) ? path.indexOf('/', start.length) : -1;
    const folder = end < 0 ? undefined : path.slice(0, end);
    if (folder) groups.get(folder)?.push(path) ?? groups.set(folder, [path]);
  }
  const [[folder, inside] = ['', []]] = [...groups].sort(([, one], [, other]) => other.length - one.length);
  return inside.length < fewest ? undefined : (crowdIn(folder, inside, Math.max(fewest, inside.length / 2)) ?? folder);
}
