import type { FileFact } from '../model/facts.ts';
import { isKnown } from '../model/holes.ts';
import type { Files } from '../model/host.ts';
import { ancestors, basename, dirname, isAbsolute, resolve } from './paths.ts';

/** A path that starts with a hole might be absolute, so it stays as it is. */
export function absolute(cwd: string, path: string): string {
  if (path[0] === '\0' && path[1] !== 'f' && path[1] !== 't') return path;
  // Git Bash spells C:\ as /c/.
  const spelled = cwd[1] === ':' ? path.replace(/^\/([a-z])(?:\/|$)/i, '$1:/') : path;
  return isAbsolute(spelled) || cwd[0] !== '\0' ? resolve(cwd, spelled) : `${cwd}/${spelled}`;
}

/** Follows symlinks as far as the path exists. */
export function realPathOf(path: string, files: Files): string {
  for (const folder of ancestors(path)) {
    const real = isKnown(folder) && isAbsolute(folder) ? files.realPath(folder) : undefined;
    if (real !== undefined) return real === folder ? path : resolve(real, `.${path.slice(folder.length)}`);
  }
  return path;
}

/** Makes a fact's path absolute, and adds where its symlinks lead. */
export function locate(fact: FileFact, cwd: string, files: Files | undefined): FileFact {
  const path = absolute(cwd, fact.path);
  if (!files || fact.access === 'list') return { ...fact, path };
  // Deleting a symlink leaves its target alone, unless the path goes on through it.
  const stopsAtLink = fact.access === 'delete' && !fact.contents && !/\/\.?$/.test(fact.path);
  const physical = throughParents(fact.path, cwd, files);
  const real = stopsAtLink
    ? absolute(realPathOf(dirname(physical), files), `./${basename(physical)}`)
    : realPathOf(physical, files);
  return real === path || path[0] === '\0' ? { ...fact, path } : { ...fact, path, real };
}

/** The kernel takes `link/..` to the parent of the link's target, not back to where the link is. */
function throughParents(path: string, cwd: string, files: Files): string {
  const [first = '', ...rest] = path.split(/(?<=^|\/)\.\.(?=\/|$)/);
  return rest.reduce((folder, part) => absolute(realPathOf(folder, files), `..${part}`), absolute(cwd, first || '.'));
}
