import type { Files } from '../model/host.ts';
import { ancestors, resolve } from './paths.ts';

export interface Repository {
  /** The top of the working tree. */
  root: string;
  /** Holds this working tree's HEAD and index. */
  gitDir: string;
  /** Holds the refs and objects, which linked worktrees share. */
  commonDir: string;
}

/** The git repository that holds a folder. In a linked worktree or a submodule, `.git` is a file that points elsewhere. */
export function repositoryOf(folder: string, files: Pick<Files, 'kind' | 'read'>): Repository | undefined {
  const root = ancestors(folder).find((each) => files.kind(resolve(each, '.git')));
  if (!root) return undefined;
  const marker = resolve(root, '.git');
  const pointer = files.kind(marker) === 'file' ? /^gitdir: (.*)/.exec(files.read(marker) ?? '')?.[1] : undefined;
  const gitDir = pointer ? resolve(root, pointer.trim()) : marker;
  return { root, gitDir, commonDir: pointer ? gitDir.replace(/\/worktrees\/[^/]+$/, '') : gitDir };
}
