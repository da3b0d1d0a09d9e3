import type { Origin } from './origin.ts';

interface InRepository extends Origin {
  kind: 'git';
  /** The top of the working tree, or a hole. Outside any repository that exists yet, the folder that git runs in. */
  repository: string;
}

export interface GitPush extends InRepository {
  action: 'push' | 'force-push' | 'lease-push' | 'delete-remote';
  /** Worked out for `lease-push` only. */
  branches?: string[];
}

/** Work that was never committed is thrown away. The files also have facts of their own. */
export interface GitDiscard extends InRepository {
  action: 'discard';
  /**
   * `tracked`: changes to tracked files. `ignored`: untracked files, ignored ones included. `worktree`: all in a
   * linked worktree or submodule. `conflicted`: one side of a merge conflict. `chosen`: the hunks picked at a prompt.
   */
  files: 'tracked' | 'untracked' | 'ignored' | 'worktree' | 'conflicted' | 'chosen';
  /** Absolute, and possibly with git's wildcards. */
  paths: string[];
}

/** What keeps commits reachable is deleted or rewritten. */
export interface GitDrop extends InRepository {
  action: 'drop';
  /** `ref` is any other ref, such as a remote-tracking branch. */
  saved: 'branch' | 'stash' | 'reflog' | 'history' | 'ref';
  names: string[];
}

export type GitFact = GitPush | GitDiscard | GitDrop;
