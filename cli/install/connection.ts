import type { Analyst } from '../../hooks/config/schema.ts';
import { type Engine, engines } from '../../hooks/model/engines.ts';
import { UserError } from '../../hooks/model/user-error.ts';
import { relative, resolve } from '../../hooks/paths/paths.ts';
import { engineNames } from '../../scripts/db/connection/connection.ts';
import { engineOfUrl } from '../../scripts/db/connection/database-url.ts';
import { dotenvVariables } from '../../scripts/db/connection/variables.ts';
import { ask } from './ask.ts';
import type { ConfigEdit } from './config-edit.ts';
import { type Clue, fileEngine, serverEngine } from './detect.ts';
import type { Layout } from './layout.ts';

export interface Connection extends Pick<Analyst, 'urlEnv' | 'file'> {
  engine: Engine;
}

const usesFile = (engine: Engine): boolean => engine === 'sqlite' || engine === 'duckdb';

function checkVariable(name: string): true | string {
  return /^[A-Za-z_]\w*$/.test(name) || 'Give the name of a variable, such as ANALYST_URL. The URL is never stored.';
}

/** A project's config is shared, so its paths start from the root. */
export function storedPath(layout: Layout, cwd: string, file: string): string {
  const path = resolve(cwd, file);
  return layout.scope === 'project' ? relative(layout.root, path) || '.' : path;
}

/** The engine that the flags imply, if they imply one. */
export function impliedEngine({ engine, urlEnv, file }: Analyst, root: string, clues: Clue[]): Engine | undefined {
  if (engine || file) return engine ?? fileEngine(resolve(root, file ?? ''));
  if (!urlEnv) return undefined;
  const url = process.env[urlEnv] || dotenvVariables(root)[urlEnv];
  return engineOfUrl(url ?? '') ?? clues.find((clue) => clue.urlEnv === urlEnv)?.engine ?? serverEngine(urlEnv);
}

export function engineChoices(clues: Clue[]): { title: string; value: Engine }[] {
  const found = clues.map((clue) => clue.engine);
  return [...new Set([...found, ...engines])].map((engine) => {
    const source = clues.find((clue) => clue.engine === engine)?.source;
    return { title: engineNames[engine] + (source ? ` (see ${source})` : ''), value: engine };
  });
}

/** Fills in the variable or file: by a question, or else from what the project suggests. */
export async function completeConnection(given: Connection, clues: Clue[], mayAsk: boolean): Promise<Connection> {
  const { engine } = given;
  const clue = clues.find((each) => each.engine === engine && (each.urlEnv || each.file || each.isEvident));
  // A compose service, or variables such as DB_HOST, have no name to store. They are found again on each query.
  if (clue?.isEvident && given.urlEnv === undefined && given.file === undefined) return { engine };
  if (!usesFile(engine) && given.file !== undefined) {
    throw new UserError(`A ${engineNames[engine]} analyst takes --url-env.`);
  }
  const isByFile = usesFile(engine) && (given.file !== undefined || (given.urlEnv ?? clue?.urlEnv) === undefined);
  const [key, flag] = isByFile ? (['file', '--file'] as const) : (['urlEnv', '--url-env'] as const);
  const validate = key === 'file' ? (file: string) => file !== '' || 'Give the path of the file.' : checkVariable;
  const initial = clue?.[key] ?? (isByFile ? '' : 'DATABASE_URL');
  const message = key === 'file' ? 'Database file, from the project root' : 'Variable that holds the connection URL';
  const value = given[key] ?? (mayAsk ? await ask<string>({ type: 'text', message, initial, validate }) : initial);
  const problem = validate(value);
  if (problem !== true) throw new UserError(`${flag}: ${problem}`);
  return { engine, [key]: value };
}

/** Sets an analyst's connection and leaves its other settings alone. */
export function connectionEdits(name: string, connection: Connection): ConfigEdit[] {
  return (['engine', 'urlEnv', 'file'] as const).map((key) => [['analysts', name, key], connection[key]]);
}
