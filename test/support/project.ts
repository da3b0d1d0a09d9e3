import { spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const checkout = fileURLToPath(new URL('../..', import.meta.url));
export const cli = join(checkout, 'dist/cli.mjs');

export interface Result {
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface Project {
  root: string;
  home: string;
  /** The whole environment of `run`: PATH and the scratch HOME. Tests may add to it. */
  env: Record<string, string>;
  /** Runs the built CLI in the project root. */
  run(...args: string[]): Result;
  path(name: string): string;
  has(name: string): boolean;
  read(name: string): string;
  write(name: string, content: string | Uint8Array): void;
  remove(): void;
}

/** A git repository with a space in its path, beside an empty home. The caller removes it. */
export function createProject(files: Record<string, string> = {}, name = 'my project'): Project {
  const base = realpathSync(mkdtempSync(join(tmpdir(), 'hookrail-')));
  const [root, home] = [join(base, name), join(base, 'home')];
  for (const folder of [root, home]) mkdirSync(folder);
  const env = { PATH: process.env.PATH ?? '', HOME: home };
  const path = (file: string): string => join(root, file);
  const project: Project = {
    root,
    home,
    env,
    path,
    run: (...args) => spawnSync(process.execPath, [cli, ...args], { cwd: root, env, encoding: 'utf8' }),
    has: (file) => existsSync(path(file)),
    read: (file) => readFileSync(path(file), 'utf8'),
    write(file, content) {
      mkdirSync(dirname(path(file)), { recursive: true });
      writeFileSync(path(file), content);
    },
    remove: () => rmSync(base, { recursive: true, force: true }),
  };
  spawnSync('git', ['init', '--quiet'], { cwd: root, env });
  for (const [file, content] of Object.entries(files)) project.write(file, content);
  return project;
}

/** A project that is removed when the current test ends. */
export function scratchProject(files?: Record<string, string>, name?: string): Project {
  const project = createProject(files, name);
  onTestFinished(project.remove);
  return project;
}

/** The text of every file below a folder, git's own aside, by relative path. */
export function snapshot(folder: string): Record<string, string> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .filter((file) => !file.startsWith('.git/'));
  return Object.fromEntries(files.sort().map((file) => [file, readFileSync(join(folder, file), 'utf8')]));
}
