import { analystNamed, canonicalName, entryFor } from './analysts.ts';
import type { Analyst, Config } from './schema.ts';

/** The agents that hookrail ships besides the analyst, by kind. `advice` closes each denial of the agent with that name. */
export const kinds = {
  reviewer: {
    name: 'code-reviewer',
    job: 'reviews branches and pull requests',
    advice: 'Review with git, gh and the file readers. Put any fix, or any check that should be run, in your findings.',
  },
  investigator: {
    name: 'ops-reader',
    job: 'finds out what is wrong with a live system',
    advice: 'Look for the evidence with a command that only reads. Hand any fix back as text, for a person to run.',
  },
};

export type Kind = keyof typeof kinds;
export const kindNames = Object.keys(kinds) as Kind[];

/** An agent that is held to reading. */
export interface HeldAgent {
  name: string;
  /** Present for an analyst, which also keeps to its database. */
  analyst?: Analyst;
  /** The further commands and tools that it may use. */
  allow: string[];
}

type ReadOnly = NonNullable<Config['readOnly']>;

const prefix = 'hookrail:';
const isPlugins = (agent: string): boolean => agent.normalize('NFKC').toLowerCase().startsWith(prefix);

export function kindNamed(agent: string): Kind | undefined {
  return kindNames.find((kind) => canonicalName(kinds[kind].name) === canonicalName(agent));
}

/** `code-reviewer` is a common name, so without an entry only the plugin's own `hookrail:code-reviewer` is held. */
function readOnlyEntry(agent: string, table: ReadOnly = {}): ReadOnly[string] | undefined {
  const among = (ofPlugin: boolean): ReadOnly[string] | undefined =>
    entryFor(agent, Object.fromEntries(Object.entries(table).filter(([name]) => isPlugins(name) === ofPlugin)))?.[1];
  return isPlugins(agent) ? (among(true) ?? among(false) ?? (kindNamed(agent) && {})) : among(false);
}

export function heldAgentNamed(name: string | undefined, config: Config): HeldAgent | undefined {
  if (!name) return undefined;
  const [analyst, entry] = [analystNamed(name, config), readOnlyEntry(name, config.readOnly)];
  return (analyst ?? entry) && { name, analyst, allow: entry?.allow ?? [] };
}

/** A project may hold more agents, on its own terms. It has no say in one that the user or the plugin holds already. */
export function tightenReadOnly(user: Config, project: Config): ReadOnly {
  const added = Object.entries(project.readOnly ?? {}).filter(([name]) => !heldAgentNamed(name, user));
  const shipped = added
    .filter(([name]) => kindNamed(name))
    .map(([name]) => [prefix + name, readOnlyEntry(prefix + name, user.readOnly)]);
  return { ...Object.fromEntries([...added, ...shipped]), ...user.readOnly };
}
