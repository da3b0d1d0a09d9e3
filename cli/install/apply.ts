import { lstatSync, mkdirSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import { UserError } from '../../hooks/model/user-error.ts';
import { ancestors, dirname, isInside } from '../../hooks/paths/paths.ts';
import type { Change } from './change.ts';
import type { Layout } from './layout.ts';
import { readExact } from './text.ts';

function removeEmptyFolders(layout: Layout, start: string): void {
  for (const folder of ancestors(start).filter((parent) => isInside(parent, layout.folder))) {
    if (!lstatSync(folder).isDirectory() || readdirSync(folder).length > 0) return;
    rmdirSync(folder);
  }
}

export function applyChanges(layout: Layout, changes: Change[]): void {
  const moved = changes.find(({ path, before }) => readExact(path) !== before);
  if (moved)
    throw new UserError(`${moved.path} changed while the plan was shown. Nothing was written: run this again.`);
  for (const { path, after } of changes) {
    if (after === undefined) {
      rmSync(path);
      removeEmptyFolders(layout, dirname(path));
    } else {
      mkdirSync(dirname(path), { recursive: true });
      writeFileAtomic.sync(path, after);
    }
  }
}
