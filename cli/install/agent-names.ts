import { canonicalName, defaultAnalyst } from '../../hooks/config/analysts.ts';
import type { Config } from '../../hooks/config/schema.ts';
import { join } from '../../hooks/paths/paths.ts';
import { readAgents } from '../self-test/agents.ts';
import { type Blueprint, isOurAgent } from './agent.ts';
import { agentFile, type Layout } from './layout.ts';
import { agentName } from './receipt.ts';
import { readExact } from './text.ts';

const builtIn = ['main', 'claude', 'general-purpose', 'explore', 'plan', 'fork', 'statusline-setup'];

export const isBuiltIn = (name: string): boolean => builtIn.some((each) => canonicalName(each) === canonicalName(name));

/** The file of an agent of the user's own that ours would overwrite, hide or be hidden by. Both would then be held. */
function rivalOf(name: string, layout: Layout): string | undefined {
  const path = agentFile(layout, name);
  const atPath = { path, name, text: readExact(path) };
  const folders = [join(layout.root, '.claude/agents'), join(layout.userDir, 'agents')];
  const named = [atPath, ...folders.flatMap((folder) => readAgents(folder))].filter(
    (agent) => canonicalName(agent.name ?? '') === canonicalName(name),
  );
  return named.find(({ text }) => text !== undefined && !isOurAgent(text))?.path;
}

/** Why a new agent of this kind cannot have this name. */
export function faultInName(name: string, kind: Blueprint['kind'], layout: Layout, config: Config): string | undefined {
  if (!agentName.test(name) || name in Object.prototype)
    return 'A name is lower-case letters, digits and hyphens, such as sales-db.';
  if (isBuiltIn(name)) return `Claude Code uses the name ${name} itself. Choose another.`;
  const analysts = [defaultAnalyst, ...Object.keys(config.analysts ?? {})];
  const others = Object.keys(config.readOnly ?? {});
  const twin = [...analysts, ...others].find((other) => other !== name && canonicalName(other) === canonicalName(name));
  if (twin) return `Claude Code cannot tell ${name} from ${twin}. Choose another name.`;
  const isOtherKind = kind === 'analyst' ? others.includes(name) && !analysts.includes(name) : analysts.includes(name);
  if (isOtherKind) return `${name} is another kind of agent in ${layout.configFile}. Choose another name.`;
  const rival = name === defaultAnalyst ? undefined : rivalOf(name, layout);
  const holdIt = `To hold that one to reading instead, add "${name}": {} under "readOnly" in ${layout.configFile}.`;
  return rival && `${rival} is another agent. Choose another name: hookrail add ${kind} NAME. ${holdIt}`;
}
