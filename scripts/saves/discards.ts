import type { GitDiscard } from '../../hooks/model/git-facts.ts';
import { fillHoles, found, isKnown, startsWithHole } from '../../hooks/model/holes.ts';
import type { GitAnswers } from '../../hooks/model/host.ts';
import { ancestors, isInside } from '../../hooks/paths/paths.ts';
import { nodeFiles } from '../site/node-files.ts';
import { withoutFolders } from './found.ts';
import { type Difference, fields, type Git, gitAt, indexOf, pathIn, statusOf } from './git.ts';
import { look } from './names.ts';
import { isWithin } from './patterns.ts';
import { findUnsaved } from './unsaved.ts';

/** Half of the time that judging may take. */
const milliseconds = 4000;

/** Answers for one call, so each question is asked once. */
export function gitAnswers(): GitAnswers {
  const deadline = Date.now() + milliseconds;
  const answers = new Map<string, unknown>();
  function once<Answer>(question: unknown[], ask: () => Answer): Answer {
    const key = JSON.stringify(question);
    if (!answers.has(key)) answers.set(key, ask());
    return answers.get(key) as Answer;
  }
  const gitIn = (root: string): Git | undefined =>
    once([root], () => gitAt(nodeFiles.realPath(root) ?? root, deadline));
  /** Before its first commit, a repository can vouch for nothing. */
  const canVouch = (root: string): boolean =>
    once([root, 'HEAD'], () => !!gitIn(root)?.ask(['rev-parse', '--verify', '--quiet', 'HEAD']));
  return {
    uncommitted(discard) {
      const { repository, files, paths, revision, picks } = discard;
      const lost = once([repository, files, paths, revision, picks], () => uncommitted(discard, gitIn, deadline));
      return lost?.length === 0 && !canVouch(repository) ? undefined : lost;
    },
    isNew(repository, path) {
      const question = ['ls-files', '--others', '--exclude-standard', '--', `.${path.slice(repository.length)}`];
      return once([repository, path], () => !!gitIn(repository)?.ask(question));
    },
    orphans(repository, branches, keeper) {
      const git = gitIn(repository);
      const count = git && once([repository, branches, keeper], () => orphans(git, branches, keeper));
      return count === 0 && !canVouch(repository) ? undefined : count;
    },
  };
}

function uncommitted(
  discard: GitDiscard,
  gitIn: (root: string) => Git | undefined,
  deadline: number,
): string[] | undefined {
  if (discard.files === 'worktree') {
    const isOwnTree = (path: string): boolean => path !== discard.repository && !!nodeFiles.kind(`${path}/.git`);
    const losses = discard.paths.map((path) => (isOwnTree(path) ? inWorktree(gitIn(path)) : undefined));
    return losses.every((each) => each !== undefined) ? losses.flat() : undefined;
  }
  const pathspecs = pathspecsOf(discard);
  const git = pathspecs && gitIn(discard.repository);
  if (!git) return undefined;
  return discard.files === 'untracked' ? cleaned(git, discard, pathspecs, deadline) : reverted(git, discard, pathspecs);
}

/** A hole becomes a wildcard, so they may cover more than the command does. */
function pathspecsOf({ paths, repository }: GitDiscard): string[] | undefined {
  if (paths.some((path) => startsWithHole(path))) return ['*'];
  if (!paths.every((path) => isInside(path, repository))) return undefined;
  return paths.map((path) => `.${fillHoles(path.slice(repository.length).replaceAll(`${found}/`, '*'), '*')}`);
}

/** Ignored files are saved, but are not what `--force` is needed for. */
function inWorktree(git: Git | undefined): string[] | undefined {
  if (!git) return undefined;
  const [differences, index] = [statusOf(git, []), indexOf(git, [])];
  if (!differences || !index) return undefined;
  if (index.submodules.some((path) => look(`${path}/.git`)) || orphans(git, []) !== 0) return undefined;
  const changed = differences.filter((each) => each.staged !== '!' && holdsWork(each));
  return [...changed.map(({ path }) => path), ...index.unwatched];
}

/** Bringing back a deleted file loses nothing, unless a version of it was staged or something is in its place. */
const holdsWork = ({ path, staged }: Difference): boolean => !' D'.includes(staged) || !!look(path);

function reverted(git: Git, { revision }: GitDiscard, pathspecs: string[]): string[] | undefined {
  const [differences, index] = [statusOf(git, pathspecs), indexOf(git, pathspecs)];
  if (!differences || !index || (index.submodules.length > 0 && git.settings.includes('submodule.recurse')))
    return undefined;
  const tracked = differences.filter(({ staged }) => !'?!'.includes(staged));
  const changed = revision
    ? tracked.filter(holdsWork)
    : tracked.filter((each) => each.unstaged !== ' ' && look(each.path));
  const displaced = revision ? untrackedInTheWay(git, differences, revision) : [];
  return displaced && [...new Set([...changed.map(({ path }) => path), ...index.unwatched, ...displaced])];
}

/** Untracked and ignored files that stand where the revision has a file or a folder. */
function untrackedInTheWay(git: Git, differences: Difference[], revision: string): string[] | undefined {
  if (!isKnown(revision) || revision.startsWith('-')) return undefined;
  const tree = git.ask(['ls-tree', '-r', '-z', '--name-only', revision]);
  const untracked = new Set(differences.filter(({ staged }) => '?!'.includes(staged)).map(({ path }) => path));
  if (tree === undefined || untracked.size === 0) return tree === undefined ? undefined : [];
  return fields(tree)
    .map((field) => pathIn(git, field))
    .filter((path) => isWithin(path, untracked))
    .flatMap((path) => {
      const nearest = ancestors(path).find(look) ?? path;
      return nearest === path || !look(nearest)?.isDirectory() ? nearest : [];
    });
}

const escapes: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** Git quotes an odd name as C does, and `clean` has no -z. */
function unquoted(name: string): string {
  if (!name.startsWith('"')) return name;
  return name
    .slice(1, -1)
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length > 1 ? String.fromCharCode(Number.parseInt(code, 8)) : (escapes[code] ?? code),
    );
}

function cleaned(git: Git, { picks = [] }: GitDiscard, pathspecs: string[], deadline: number): string[] | undefined {
  const listing = picks.every(isKnown) ? git.ask(['clean', '--dry-run', ...picks, '--', ...pathspecs]) : undefined;
  if (listing === undefined) return undefined;
  const paths = Array.from(listing.matchAll(/^Would remove (.*)/gm), ([, name = '']) => pathIn(git, unquoted(name)));
  // Without -d git takes no folder, unless it is given a pathspec, as it is here.
  const targets = paths
    .filter((path) => picks.includes('-d') || !look(path)?.isDirectory())
    .map((path) => ({ path, removes: true }));
  const unsaved = findUnsaved(targets, { deadline, mostFiles: targets.length + 5000 });
  const work = [...withoutFolders(unsaved.found), ...unsaved.gaps];
  const holders = new Set(work.flatMap(({ path }) => ancestors(path)));
  return paths.filter((path) => holders.has(path));
}

/** With no branches, or with `HEAD`, it is about the commit that is checked out. */
function orphans(git: Git, branches: string[], keeper?: string): number | undefined {
  if (branches.some((name) => !isKnown(name) || name === '-' || name.includes('@{'))) return undefined;
  const isHead = branches.length === 0 || branches.includes('HEAD');
  const current = branches.includes('HEAD') ? git.ask(['symbolic-ref', '--quiet', '--short', 'HEAD']) : undefined;
  const going = current ? [Buffer.from(current.trimEnd(), 'latin1').toString()] : branches;
  const count = git.ask([
    ...['rev-list', '--count', '--ignore-missing'],
    ...(isHead ? ['HEAD'] : branches.map((name) => `refs/heads/${name}`)),
    ...(keeper && isKnown(keeper) ? [`^${keeper}`] : []),
    ...['--not', ...going.map((name) => `--exclude=${name}`), '--branches', '--tags', '--remotes', '--'],
  ]);
  return count === undefined ? undefined : Number(count);
}
