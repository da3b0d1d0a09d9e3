import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import type { SecretPlace, SecretScope, Secrets } from '../../hooks/model/secrets.ts';
import { dirname } from '../../hooks/paths/paths.ts';
import { isExample } from '../../hooks/paths/secret-files.ts';
import { shownLine } from '../../hooks/report/mask/known.ts';
import { type Literal, literalsIn } from '../../hooks/report/mask/literals.ts';
import { findIn, textIn, type Watchlist } from '../../hooks/report/mask/masker.ts';
import { looksRandom } from '../../hooks/report/mask/randomness.ts';
import { committedIn, searchFor, searchMilliseconds } from './committed.ts';
import { liftedNames, maxFileBytes, variablesIn, watchlistOf } from './entries.ts';
import { type Found, type Listed, mentionedIn, search, watchedIn } from './folders.ts';
import { knownIn, withoutKnown } from './queries.ts';
import { listedPaths, writeSieveList } from './sieve-list.ts';

function listing(folder: string): Listed[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).map((each) => ({
      name: each.name,
      isFolder: each.isDirectory(),
    }));
  } catch {
    return [];
  }
}

/** What we cannot read, the agent's commands cannot either. A FIFO is never opened. */
function textOf(path: string): string | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= maxFileBytes ? readFileSync(path, 'utf8') : undefined;
  } catch {
    return undefined;
  }
}

function git(folder: string, args: string[], input = ''): { status: number | null; stdout?: string } {
  return spawnSync('git', ['-C', folder, ...args], { input, encoding: 'utf8', timeout: searchMilliseconds });
}

function committedAmong(values: string[], place: SecretPlace): Set<string> {
  if (values.length === 0) return new Set();
  const { args, stdin } = searchFor(values);
  return committedIn(git(place.root, args, stdin).stdout ?? '', place);
}

function findFiles(place: SecretPlace, cwd: string): Found {
  const steps = search(place, cwd);
  let step = steps.next();
  while (!step.done) step = steps.next(step.value.map(listing));
  return step.value;
}

const textsOf = (files: string[]): Map<string, string> => new Map(files.map((file) => [file, textOf(file) ?? '']));

/** A hook has a new place for each call, and a replay one for thousands. */
const watchlists = new WeakMap<SecretPlace, Watchlist>();

function watchlistAt({ place, config }: SecretScope): Watchlist {
  const paths = (): string[] =>
    listedPaths(place, process.env.CLAUDE_CODE_SESSION_ID ?? '') ?? findFiles(place, place.root).files;
  const list = watchlists.get(place) ?? watchlistOf(textsOf(paths()), process.env, config);
  watchlists.set(place, list);
  return list;
}

/** One firing of a hook that has something to mask. */
export interface Masking extends SecretScope {
  session: string;
  cwd: string;
}

/** Finds the project's secret files, and tells the sieve about them. */
export function survey({ place, session, cwd }: Masking): Map<string, string> {
  const since = Date.now();
  const found = findFiles(place, cwd);
  const texts = textsOf(found.files);
  writeSieveList(watchlistOf(texts, process.env, {}).known, found, { session, cwd, place, since });
  return texts;
}

/** A tool's result with placeholders, or undefined if it holds nothing to hide. `input` is what the agent typed. */
export function masked(result: unknown, input: unknown, masking: Masking): unknown {
  const { place, config, cwd } = masking;
  const typed = textIn(input);
  const mentioned = mentionedIn(`${typed}\n${textIn(result)}`, cwd, place);
  const texts = new Map([...survey(masking), ...textsOf(mentioned)]);
  if (config.mask === false) return undefined;
  const { known, open } = watchlistOf(texts, process.env, config);
  const findings = findIn(result, { known, open: `${open}\n${typed}` });
  const committed = committedAmong(findings.values, place);
  return findings.masked((value) => committed.has(value));
}

function uncommittedSources(literals: Literal[], place: SecretPlace): string[] {
  const committed = committedAmong(
    literals.map(({ value }) => value),
    place,
  );
  return literals.flatMap(({ value, source }) => (committed.has(value) ? [] : source));
}

export const secrets: Secrets = {
  sourcesIn: (text, variables, scope) => uncommittedSources(knownIn(text, variables, watchlistAt(scope)), scope.place),
  literalsIn(text, scope) {
    const hidden = literalsIn(text).filter(({ value }) => !watchlistAt(scope).open.includes(value));
    return uncommittedSources(hidden, scope.place);
  },
  without: (text, mark, scope) => withoutKnown(text, mark, watchlistAt(scope)),
  shownLines(path, { place, config }) {
    const folder = dirname(path);
    const entriesOf = (file: string): ReturnType<typeof variablesIn> => variablesIn(textOf(file) ?? '', file);
    const examples = watchedIn(folder, listing(folder), place).filter(isExample).flatMap(entriesOf);
    // A line of an unquoted key may pass for a name.
    const variables = entriesOf(path).filter(
      ({ name }) => !(looksRandom(name) && /[a-z]/.test(name) && /[A-Z]/.test(name)),
    );
    return variables.map((entry) => shownLine(entry, examples, liftedNames(config)));
  },
  isIgnored(path) {
    const { status } = git(dirname(path), ['check-ignore', '-q', path]);
    // Where git finds no repository, it can show only a file that is there.
    return status === 0 || (status === 128 && existsSync(dirname(path)) && !existsSync(path));
  },
};
