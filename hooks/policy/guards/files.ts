import type { Fact, FileFact } from '../../model/facts.ts';
import { fillHoles, found, hasHole, isKnown, maybeTemp, startsWithHole } from '../../model/holes.ts';
import type { Place, Surroundings } from '../../model/host.ts';
import type { Rule } from '../../model/rule.ts';
import { dirname, isInside, resolve } from '../../paths/paths.ts';
import { rootsOf } from '../path-policy.ts';

type Loss = 'system' | 'project' | 'history' | 'outside' | 'unknown';

const tempFolders = [
  '/tmp',
  '/var/tmp',
  '/private/tmp',
  '/private/var/tmp',
  '/var/folders',
  '/private/var/folders',
  '/dev/shm',
];
const rebuildable = /\/(?:node_modules|__pycache__|\.pytest_cache|\.mypy_cache|\.DS_Store)$/;
const homeCache = /^\/(?:\.cache|\.npm|\.gradle\/caches|Library\/Caches|Library\/Developer\/Xcode\/DerivedData)\/./;

/** What is lost if the tree at a known path goes. */
function lossAt(path: string, fact: FileFact, place: Place): Loss | undefined {
  if (/^(?:[A-Z]:)?\/[^/]*$/.test(path) && !isInside(path, place.root) && !tempFolders.includes(path)) {
    return fact.remote === 'throwaway' ? undefined : 'system';
  }
  if (fact.remote && fact.remote !== 'host') {
    return fact.remote === 'container' && /^\/var\/lib\/(?!apt)|^\/data\//.test(path) ? 'outside' : undefined;
  }
  if (isInside(place.home, path)) return 'system';
  if (isInside(place.root, path)) return 'project';
  // A session that starts in the home folder has no project to clean up in.
  if (isInside(path, place.root) && !isInside(place.home, place.root)) {
    const inside = path.slice(place.root.length);
    if (
      /\/\.git(?:$|\/(?:objects|refs|logs|modules)(?:\/heads)?$)/i.test(inside) &&
      !/\/(?:node_modules|vendor)\//.test(inside)
    )
      return 'history';
    return /^\/\.claude\/worktrees$/.test(inside) || rootsOf(path, place.root)[1] === path ? 'outside' : undefined;
  }
  // A home folder that lives in a temp folder, as in some containers, is still a home.
  const isTemp = (folder: string): boolean =>
    isInside(path, folder) && path !== folder && !(isInside(path, place.home) && isInside(place.home, folder));
  if ([place.temp, ...tempFolders].some(isTemp)) return undefined;
  return rebuildable.test(path) || (isInside(path, place.home) && homeCache.test(path.slice(place.home.length)))
    ? undefined
    : 'outside';
}

function lossOf(path: string, fact: FileFact, place: Place): Loss | undefined {
  if (isKnown(path)) return lossAt(path, fact, place);
  const below = path.indexOf(`/${found}`);
  if (below >= 0 && isKnown(path.slice(0, below))) {
    const folder = path.slice(0, below) || '/';
    if (path === `${path.slice(0, below)}/${found}`) return lossAt(folder, fact, place);
    const loss = lossAt(resolve(folder, `some/${fillHoles(path.slice(below + found.length + 1), 'x')}`), fact, place);
    return loss ?? (/\/\.git(?:\/|$)/.test(folder) && !path.endsWith('.lock') ? 'history' : undefined);
  }
  if (fact.remote === 'throwaway' || startsWithHole(path, 'required') || (path === maybeTemp && !fact.contents))
    return undefined;
  const mayBeEmpty = hasHole(path, 'inherited');
  // A project's own script may delete what it worked out for itself, but not below a variable that nothing sets.
  if (fact.scripted && !(mayBeEmpty && (path.includes('/') || fact.contents))) return undefined;
  if (path[0] === '\0') return !mayBeEmpty && rebuildable.test(path) ? undefined : 'unknown';
  const filled = lossAt(resolve('/', fillHoles(path, 'x')), fact, place);
  if (filled) return filled === 'outside' ? filled : 'unknown';
  if (!hasHole(path, 'inherited', 'computed', 'loose')) return undefined;
  return lossAt(resolve('/', fillHoles(path, '')), fact, place) && 'unknown';
}

function isWipe(fact: Fact): fact is FileFact {
  if (fact.kind !== 'file' || fact.access !== 'delete') return false;
  return !!(fact.recursive || fact.contents) || fact.path.includes(`/${found}`);
}

function losing(loss: Loss, consequence: (path: string) => string): Rule['check'] {
  return (fact: Fact, { place, host }: Surroundings) => {
    if (!isWipe(fact) || (fact.moved && (loss === 'outside' || loss === 'unknown'))) return undefined;
    // A move loses nothing, unless it takes the whole of something away.
    if (fact.moved && fact.contents && loss === 'project') return undefined;
    const path = fact.real ?? fact.path;
    // A repository that this call has only just cloned into the project has no history of its own.
    const isNested = isKnown(path) && path.endsWith('/.git') && path !== `${place.root}/.git`;
    if (loss === 'history' && isNested && !fact.remote && !host.kind(dirname(path))) return undefined;
    return lossOf(path, fact, place) === loss ? consequence(path) : undefined;
  };
}

export const fileRules: Rule[] = [
  {
    id: 'files/root-or-home',
    decision: 'deny',
    summary: 'Recursive deletion of the root, a top-level folder or the home folder',
    check: losing('system', (path) => `This deletes everything in ${path}.`),
    instead: 'Name the folders you mean, inside the project.',
    examples: {
      stops: ['rm -rf ~', 'sudo rm -rf /usr', 'find / -delete'],
      passes: ['rm -rf node_modules', 'echo "rm -rf /"'],
    },
  },
  {
    id: 'files/project',
    decision: 'deny',
    summary: 'Recursive deletion of the whole project',
    check: losing(
      'project',
      (path) => `This deletes everything in ${path}, with the project's uncommitted and ignored files.`,
    ),
    instead: 'Name the folders you mean, inside the project.',
    examples: {
      stops: ['rm -rf "$PWD"', 'rm -rf ./*', 'ls -A | xargs rm -rf'],
      passes: ['rm -rf ./dist', 'find . -name "*.pyc" -delete'],
    },
  },
  {
    id: 'files/git-history',
    decision: 'deny',
    summary: 'Deleting `.git`',
    check: losing('history', () => 'This deletes the history, with every commit and stash that was not pushed.'),
    instead: 'Repair the repository with git commands, or ask the user.',
    examples: { stops: ['rm -rf .git'], passes: ['rm -f .git/index.lock', 'rm -rf .github/.cache'] },
  },
  {
    id: 'files/outside-project',
    decision: 'ask',
    summary: 'Recursive deletion outside the project, temp folders and caches',
    check: losing('outside', (path) => `This deletes ${path}, which is not part of this checkout.`),
    instead: 'Leave it, and tell the user what could be removed.',
    examples: {
      stops: ['rm -rf ~/Documents/scans', 'rsync -a --delete empty/ ~/Pictures/'],
      passes: ['rm -rf /tmp/build-42', 'work=$(mktemp -d); rm -rf "$work"'],
    },
  },
  {
    id: 'files/unknown-target',
    decision: 'ask',
    summary: 'Recursive deletion of a target that may be empty or cannot be determined',
    check: losing(
      'unknown',
      (path) =>
        `The target (${path}) cannot be determined, and an empty or wrong value would delete far more than meant.`,
    ),
    instead: 'Write the path out.',
    examples: { stops: ['rm -rf "$BUILD_DIR"/*'], passes: ['out=dist; rm -rf "$out"/*', 'rm -rf "build/$TARGET"'] },
  },
  {
    id: 'files/unchecked-cd',
    decision: 'ask',
    summary: 'Recursive deletion after a `cd` that may fail',
    check(fact, { place }) {
      if (!isWipe(fact) || fact.moved || !fact.fallback || !lossOf(fact.fallback, fact, place)) return undefined;
      return `If the cd before it fails, this deletes ${fact.fallback} instead.`;
    },
    instead: 'Join the cd and the deletion with &&.',
    examples: {
      stops: ['cd /tmp/build-42; rm -rf ./*'],
      passes: ['cd /tmp/build-42 && rm -rf ./*', 'cd /tmp/build-42 || exit; rm -rf ./*'],
    },
  },
];
