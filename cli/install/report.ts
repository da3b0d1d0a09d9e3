import { createTwoFilesPatch } from 'diff';
import { dirname, relative } from '../../hooks/paths/paths.ts';
import { printable } from '../../hooks/report/redact.ts';
import type { Change } from './change.ts';
import type { Layout } from './layout.ts';

const nameOf = (layout: Layout, path: string): string =>
  layout.scope === 'project' ? relative(layout.root, path) : path;
const isGuardFile = (layout: Layout, { path }: Change): boolean => dirname(path) === layout.guardDir;

/** Prints lines that may hold a user's text, with control characters escaped. */
export function say(text: string): void {
  console.log(text.replace(/[^\t\r\n]+|\r(?!\n)/g, printable));
}

function verb({ before, after, kept }: Change): string {
  if (kept) return 'keep';
  return before === undefined ? 'create' : after === undefined ? 'delete' : 'update';
}

/** One line for each file, and one for the whole guard folder. */
export function summary(layout: Layout, changes: Change[]): string {
  const lines = changes
    .filter((change) => !isGuardFile(layout, change))
    .map(
      (change) =>
        `  ${verb(change).padEnd(6)}  ${nameOf(layout, change.path)}${change.kept ? ' (has your edits)' : ''}`,
    );
  const guard = changes.filter((change) => isGuardFile(layout, change));
  const [only = '', another] = new Set(guard.map(verb));
  const count = guard.length === 1 ? '1 file' : `${guard.length} files`;
  if (only) lines.unshift(`  ${another ? 'update' : only}  ${nameOf(layout, layout.guardDir)}/ (${count})`);
  return lines.join('\n');
}

export function diffs(layout: Layout, changes: Change[]): string[] {
  return changes
    .filter((change) => !isGuardFile(layout, change))
    .map(({ path, before = '', after = '', kept }) => {
      const name = nameOf(layout, path);
      const labels = kept ? ['yours, kept', 'not applied'] : [];
      return createTwoFilesPatch(name, name, before, after, labels[0], labels[1], { context: 2 }).replace(
        /^Index:.*\n=+\n/,
        '',
      );
    });
}
