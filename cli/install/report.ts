import { createTwoFilesPatch } from 'diff';
import { counted } from '../../hooks/model/wording.ts';
import { isInside, relative } from '../../hooks/paths/paths.ts';
import { printable } from '../../hooks/report/redact.ts';
import { guardFile } from '../../scripts/site/guard-files.ts';
import type { Change } from './change.ts';
import type { Layout } from './layout.ts';

const nameOf = (layout: Layout, path: string): string =>
  layout.scope === 'project' ? relative(layout.root, path) : path;

/** The folder of generated files that a change is in, if any. */
function guardFolderOf({ guardDir, keptDir }: Layout, { path }: Change): string | undefined {
  return [guardDir, guardFile(guardDir, 'engine/').slice(0, -1), keptDir].find(
    (folder) => folder && isInside(path, folder),
  );
}

/** Prints lines that may hold a user's text, with control characters escaped. */
export function say(text: string): void {
  console.log(text.replace(/[^\t\r\n]+|\r(?!\n)/g, printable));
}

function verb({ before, after, kept }: Change): string {
  if (kept) return 'keep';
  return before === undefined ? 'create' : after === undefined ? 'delete' : 'update';
}

/** One line for each folder of the guard, and one for each other file. */
export function summary(layout: Layout, changes: Change[]): string {
  const folders = new Set(changes.flatMap((change) => guardFolderOf(layout, change) ?? []));
  const folderLines = [...folders].map((folder) => {
    const inside = changes.filter((change) => guardFolderOf(layout, change) === folder);
    const [only, another] = new Set(inside.map(verb));
    return `  ${another ? 'update' : only}  ${nameOf(layout, folder)}/ (${counted(inside.length, 'file')})`;
  });
  const fileLines = changes
    .filter((change) => !guardFolderOf(layout, change))
    .map(
      (change) =>
        `  ${verb(change).padEnd(6)}  ${nameOf(layout, change.path)}${change.kept ? ' (has your edits)' : ''}`,
    );
  return [...folderLines, ...fileLines].join('\n');
}

export function diffs(layout: Layout, changes: Change[]): string[] {
  return changes
    .filter((change) => !guardFolderOf(layout, change))
    .map(({ path, before = '', after = '', kept }) => {
      const name = nameOf(layout, path);
      const labels = kept ? ['yours, kept', 'not applied'] : [];
      return createTwoFilesPatch(name, name, before, after, labels[0], labels[1], { context: 2 }).replace(
        /^Index:.*\n=+\n/,
        '',
      );
    });
}
