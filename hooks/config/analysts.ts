import type { Engine } from '../model/engines.ts';
import type { Analyst, Config } from './schema.ts';

export const defaultAnalyst = 'db-reader';

/** Claude Code starts `db-reader` for `DB_Reader`, and names a plugin's agent `plugin:name`. */
export function canonicalName(agent: string): string {
  return agent
    .normalize('NFKC')
    .toLowerCase()
    .replace(/^hookrail:/, '')
    .replace(/[\s_\u2010-\u2015-]/g, '');
}

/** The entry that holds for an agent, however either spells the name. */
export function entryFor<Value>(agent: string, table: Record<string, Value>): [name: string, Value] | undefined {
  const wanted = canonicalName(agent);
  return Object.entries(table).findLast(([name]) => canonicalName(name) === wanted);
}

/** The settings of the analyst with this name. The default analyst is one even if the config leaves it out. */
export function analystNamed(agent: string | undefined, config: Config): Analyst | undefined {
  return agent ? entryFor<Analyst>(agent, { [defaultAnalyst]: {}, ...config.analysts })?.[1] : undefined;
}

export interface TightenedAnalyst extends Analyst {
  isEngineFromProject?: true;
}

/** How SQL is read where nothing else shows its dialect. What one engine takes for a string, another runs, so a project has no say. */
export function dialectOf(analyst: TightenedAnalyst | undefined): Engine | undefined {
  return analyst?.isEngineFromProject ? undefined : analyst?.engine;
}
