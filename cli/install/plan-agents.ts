import { defaultAnalyst } from '../../hooks/config/analysts.ts';
import type { Config } from '../../hooks/config/schema.ts';
import { join } from '../../hooks/paths/paths.ts';
import { renderAgent } from './agent.ts';
import { type Change, unlessEdited } from './change.ts';
import { agentFile, type Layout, schemaPath } from './layout.ts';
import type { AgentRecord, Receipt } from './receipt.ts';

export interface NewAnalyst {
  name: string;
  description?: string;
  /** The text of a schema summary to save. */
  schema?: string;
}

const schemaFile = (layout: Layout, name: string): string => join(layout.folder, schemaPath(name));

/** Renders each analyst that we wrote, or are to add. One that has left the config is removed. */
export function planAgents(
  layout: Layout,
  config: Config,
  previous: Receipt['agents'] = {},
  added?: NewAnalyst,
): { changes: Change[]; agents: Receipt['agents'] } {
  const agents: Receipt['agents'] = {};
  const changes: Change[] = [];
  for (const name of new Set([defaultAnalyst, ...Object.keys(previous), ...(added ? [added.name] : [])])) {
    const old: AgentRecord = previous[name] ?? {};
    const analyst = config.analysts?.[name] ?? (name === defaultAnalyst ? {} : undefined);
    if (!analyst) {
      changes.push(...removeAgent(layout, name, old));
      continue;
    }
    const asked = name === added?.name ? added : undefined;
    const schema = asked?.schema ? unlessEdited(schemaFile(layout, name), asked.schema, old.schema) : undefined;
    const record = { description: asked?.description ?? old.description, schema: schema?.record ?? old.schema };
    const agent = unlessEdited(
      agentFile(layout, name),
      renderAgent(
        { name, kind: 'analyst', analyst, description: record.description, hasSchema: !!record.schema },
        layout.scope,
      ),
      old.hash,
    );
    changes.push(...(schema ? [schema.change] : []), agent.change);
    agents[name] = { hash: agent.record, ...record };
  }
  return { changes, agents };
}

export function removeAgent(layout: Layout, name: string, record: AgentRecord): Change[] {
  return [
    unlessEdited(agentFile(layout, name), undefined, record.hash).change,
    unlessEdited(schemaFile(layout, name), undefined, record.schema).change,
  ];
}
