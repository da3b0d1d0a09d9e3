import type { Gap } from './saves.ts';

const mostNamed = 3;

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** A path in the project is shown from its root. */
export function shortPath(path: string, root: string): string {
  return path.startsWith(`${root}/`) ? path.slice(root.length + 1) : path;
}

function listed<Item>(items: Item[], show: (item: Item) => string): string {
  const more = items.length > mostNamed ? ` and ${items.length - mostNamed} more` : '';
  return items.slice(0, mostNamed).map(show).join(', ') + more;
}

export const listPaths = (paths: string[], root: string): string => listed(paths, (path) => shortPath(path, root));

export const listGaps = (gaps: Gap[], root: string): string =>
  listed(gaps, ({ path, why }) => `${shortPath(path, root)} (${why})`);
