import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import type { SecretPlace } from '../../hooks/model/secrets.ts';
import { stateDir } from '../../hooks/paths/store.ts';
import { formatHint } from '../../hooks/report/mask/formats.ts';
import type { Known } from '../../hooks/report/mask/known.ts';
import { anchorsOf } from '../../hooks/report/mask/search.ts';
import { type Found, mentionHint } from './folders.ts';

// Starting Node after every call would double the cost of the guard. So sieve.sh first looks for pieces of the known
// values, and this list tells it where they stand in the user's own files and variables. It holds no part of a value.

const keptMilliseconds = 2 * 24 * 60 * 60 * 1000;
/** A file's time can lag behind the clock. */
const clockSlack = 50;

/** Letters and digits are the same in a URL and in JSON. */
function longestRun(text: string): string {
  const runs = text.replace(/%[\da-f]{2}|\\./gi, ' ').match(/[A-Za-z\d]{1,12}/g) ?? [];
  return runs.reduce((longest, run) => (run.length > longest.length ? run : longest), '');
}

/** Undefined if the value cannot be found that way. It takes five characters to be sure of three in base64. */
function probesOf(known: Known, source: string): string[] | undefined {
  const runs = known.isKeyLine ? [longestRun(known.value)] : anchorsOf(known.value, known).map(longestRun);
  const isFindable = runs.every((run, index) => run.length >= (index === 0 ? 5 : 3) && source.includes(run));
  return isFindable ? runs.map((run) => `at ${source.indexOf(run) + 1} ${run.length}`) : undefined;
}

/** As awk reads it: a character for each byte, and a line break at the end. */
const bytesOf = (text: Buffer): string => text.toString('latin1').replace(/\n?$/, '\n');

function listOf(known: Known[], { files, folders }: Found, cwd: string): string | undefined {
  const lines = [...folders, ...files].map((path) => `watch ${path}`);
  lines.push(`cwd ${JSON.stringify({ cwd }).slice(1, -1)}`, `hint ${formatHint}|${mentionHint}`);
  for (const origin of new Set(known.map(({ file, name }) => file ?? name))) {
    const own = known.filter(({ file, name }) => (file ?? name) === origin);
    const isFile = !!own[0]?.file;
    const source = bytesOf(isFile ? readFileSync(origin) : Buffer.from(process.env[origin] ?? ''));
    const probes = own.map((each) => probesOf(each, source));
    if (probes.includes(undefined)) return undefined;
    lines.push(
      isFile ? `file ${origin}` : `variable ${origin}`,
      `size ${source.length}`,
      ...new Set(probes.flatMap((each) => each ?? [])),
    );
  }
  return lines.some((line) => line.includes('\n')) ? undefined : `${lines.join('\n')}\n`;
}

export interface Sieving {
  session: string;
  cwd: string;
  place: SecretPlace;
  /** When the files were first looked at. Whatever changed since then makes the list stale. */
  since: number;
}

const folderOf = (place: SecretPlace): string => `${stateDir(place)}/sieve`;

/** The files and folders in a session's list, if none has changed. That spares a search of the project. */
export function listedPaths(place: SecretPlace, session: string): string[] | undefined {
  try {
    const file = `${folderOf(place)}/${session}`;
    const { mtimeMs } = statSync(file);
    const paths = readFileSync(file, 'utf8').match(/(?<=^watch ).*/gm) ?? ([] as string[]);
    return paths.includes(place.root) && paths.every((path) => statSync(path).mtimeMs < mtimeMs) ? paths : undefined;
  } catch {
    return undefined;
  }
}

/** Without a list, Node starts for every call, which is only slower. */
export function writeSieveList(known: Known[], found: Found, { session, cwd, place, since }: Sieving): void {
  if (!/^[\w-]+$/.test(session)) return;
  const folder = folderOf(place);
  const [file, draft] = [`${folder}/${session}`, `${folder}/${session}.${process.pid}`];
  try {
    rmSync(file, { force: true });
    const list = listOf(known, found, cwd);
    if (!list) return;
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(draft, list, { mode: 0o600 });
    utimesSync(draft, new Date(since), new Date(since - clockSlack));
    renameSync(draft, file);
    for (const name of readdirSync(folder))
      if (since - statSync(`${folder}/${name}`).mtimeMs > keptMilliseconds) rmSync(`${folder}/${name}`);
  } catch {
    // Another hook may be pruning the same folder.
  }
}
