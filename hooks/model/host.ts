import type { Linter } from '../config/schema.ts';
import type { Parts } from './parts.ts';

/** The file system as the engine sees it. Paths are absolute. Nothing here may block: a FIFO is not a file. */
export interface Files {
  kind(path: string): 'file' | 'folder' | 'other' | undefined;
  /** The text of a regular file, or undefined if there is none. Throws a UserError past the size limit. */
  read(path: string): string | undefined;
  list(path: string): string[];
  /** The path with every symlink followed, or undefined if it leads nowhere. */
  realPath(path: string): string | undefined;
}

/** All that the engine takes from outside. It runs under Node and inside Claude Code's mod sandbox. */
export interface Host extends Files {
  parts: Parts;
  /** Runs a linter on text as if it were the file at `path`. */
  lint(linter: Linter, path: string, text: string): LintResult;
}

export interface LintResult {
  outcome: 'clean' | 'problems' | 'broken';
  output: string;
}

/** The folders that give a path its meaning. */
export interface Place {
  root: string;
  home: string;
  userDir: string;
  guardDir: string;
  temp: string;
}
