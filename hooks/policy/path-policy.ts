import { wholeGuard } from '../config/levels.ts';
import type { Context } from '../config/schema.ts';
import { type Fact, type FileFact, isChange, pathsOf } from '../model/facts.ts';
import { found } from '../model/holes.ts';
import type { Files } from '../model/host.ts';
import { type Finding, partOf } from '../model/verdict.ts';
import { isInside, resolve } from '../paths/paths.ts';
import { matchesCommand } from './command-match.ts';

/** A config pattern as a folder, which is plain text, and the glob below it. */
function splitPattern(pattern: string, root: string, home: string): [folder: string, glob: string] {
  const segments = pattern.replace(/^~(?=$|[\\/])/, '').split(/[\\/]/);
  const first = segments.findIndex((segment) => /[*?[{]/.test(segment));
  const literal = (first < 0 ? segments : segments.slice(0, first)).join('/');
  const folder = pattern.startsWith('~') ? resolve(home, `.${literal}`) : resolve(root, literal || '.');
  return [folder, first < 0 ? '' : segments.slice(first).join('/')];
}

/** The project root, and the worktree inside it that holds the path, which is a copy of the same project. */
export function rootsOf(path: string, root: string): string[] {
  const worktree = isInside(path, root) && /^.*\/\.claude\/worktrees\/[^/]+/.exec(path)?.[0];
  return worktree && worktree.length > root.length ? [root, worktree] : [root];
}

export function matchesPath(path: string, pattern: string, { place, host }: Context): boolean {
  return rootsOf(path, place.root).some((root) => {
    const [folder, glob] = splitPattern(pattern, root, place.home);
    if (!isInside(path, folder)) return false;
    // `app/[id]` may be the name of a folder as well as a glob.
    if (!glob || glob === '**' || isInside(path, resolve(folder, glob))) return true;
    const rest = path.slice(folder.length).replace(/^\//, '').replaceAll(`${found}/`, '');
    return rest !== '' && host.parts.glob().matchesConfigGlob(rest, glob, folder[1] === ':');
  });
}

/** Whether a fact touches what a pattern covers: directly, through `find`, or by deleting a folder above it. */
export function touches(fact: FileFact, pattern: string, around: Context): boolean {
  if (fact.remote) return false;
  const { place, host } = around;
  return pathsOf(fact).some((path) => {
    if (matchesPath(path, pattern, around)) return true;
    const [start = '', name] = path.split(`/${found}`);
    if (name === undefined && !(fact.access === 'delete' && (fact.recursive || fact.contents))) return false;
    const [folder] = splitPattern(pattern, place.root, place.home);
    if (!isInside(folder, start) && !isInside(start, folder)) return false;
    const isPicked = (file: string): boolean =>
      !name || host.parts.glob().matchesConfigGlob(file.slice(start.length + 1), `**${name}`, false);
    return someFile(
      folder.length > start.length ? folder : start,
      host,
      (file) => matchesPath(file, pattern, around) && isPicked(file),
    );
  });
}

/** Walks a tree without following symlinks or entering node_modules. */
function someFile(path: string, files: Files, test: (path: string) => boolean): boolean {
  if (path.endsWith('/node_modules') || files.realPath(path) !== path) return false;
  return (
    test(path) ||
    (files.kind(path) === 'folder' && files.list(path).some((name) => someFile(`${path}/${name}`, files, test)))
  );
}

export function isExcepted(ruleId: string, fact: Fact, around: Context): boolean {
  return (around.config.except ?? []).some(({ rule, path, command }) => {
    if (rule !== ruleId && rule !== wholeGuard(ruleId)) return false;
    if (path && !(fact.kind === 'file' && matchesPath(fact.real ?? fact.path, path, around))) return false;
    for (let run = fact.command; command && run; run = run.command) {
      if (matchesCommand(run, command, 'exactly')) return true;
    }
    return !command;
  });
}

const forbids = {
  'no-access': (fact: FileFact): boolean => fact.access !== 'list',
  'read-only': isChange,
  'no-delete': (fact: FileFact): boolean => fact.access === 'delete',
};

export function protectFindings(facts: Fact[], around: Context): Finding[] {
  return (around.config.protect ?? []).flatMap(({ path, access }) => {
    const fact = facts.find((each) => each.kind === 'file' && forbids[access](each) && touches(each, path, around));
    if (!fact) return [];
    return {
      rule: `protect/${access}`,
      decision: 'deny',
      part: partOf(fact),
      consequence: `This project marks ${path} as ${access}.`,
      instead: 'Leave it as it is, and tell the user what you needed.',
    };
  });
}
