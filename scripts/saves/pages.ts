import { keepBytes, type Writer } from './contents.ts';
import { databaseOf } from './journals.ts';
import type { Entry, Page } from './store.ts';

/**
 * A page ends after one file in 256, chosen by its content. So a change to one file leaves the other pages as they were. A
 * large file has a page of its own, with its journals, so that it can be pruned alone.
 */
export function keepPages(writer: Writer, entries: Entry[], largeSize: number): Page[] {
  const ownerOf = ({ path }: Entry): string => databaseOf(path) ?? path;
  const large = entries.filter((entry) => entry.kind === 'file' && entry.size > largeSize);
  const own = new Map(large.map((entry): [string, Entry[]] => [ownerOf(entry), []]));
  const shared: Entry[][] = [[]];
  for (const entry of entries.toSorted((one, other) => (one.path < other.path ? -1 : 1))) {
    (own.get(ownerOf(entry)) ?? shared.at(-1))?.push(entry);
    if (entry.kind === 'file' && entry.hash.endsWith('00')) shared.push([]);
  }
  const keep = (page: Entry[]): string => keepBytes(writer, Buffer.from(JSON.stringify(page))).hash;
  return [
    ...shared.filter((page) => page.length > 0).map((page) => ({ hash: keep(page) })),
    ...[...own].map(([path, page]) => ({ hash: keep(page), large: path })),
  ];
}
