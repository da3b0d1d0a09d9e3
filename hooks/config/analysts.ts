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

/** The settings of the analyst with this name. The default analyst is one even if the config leaves it out. */
export function analystNamed(agent: string | undefined, config: Config): Analyst | undefined {
  if (!agent) return undefined;
  const wanted = canonicalName(agent);
  const analysts = Object.entries({ [defaultAnalyst]: {}, ...config.analysts });
  return analysts.findLast(([name]) => canonicalName(name) === wanted)?.[1];
}
