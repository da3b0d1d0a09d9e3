import { heldAgentNamed } from '../../config/held-agents.ts';
import type { Context } from '../../config/schema.ts';
import type { FileFact } from '../../model/file-facts.ts';
import { isKnown } from '../../model/holes.ts';

const agentFile = /\/agents\/(?:[^/]+\/)*([^/]+)\.md$/;
const grantsRights = /\b(?:hooks|permissionMode|mcpServers)["']?\s*:/;

function frontmatterOf(text: string): string {
  return /^\s*---(.*?)^---/ms.exec(text.replaceAll('\r', ''))?.[1] ?? '';
}

/** The entries that say who the agent is and which tools it has. */
function identityIn(frontmatter: string): string {
  return frontmatter.match(/^(?:name|tools|disallowedTools)\s*:.*(?:\n[ \t-].*)*/gm)?.join('\n') ?? '';
}

/** Whether a write is to an agent that hookrail does not hold, and gives it no right that it lacked. */
export function isHarmlessAgentEdit(fact: FileFact, { config, host }: Context): boolean {
  const fileName = agentFile.exec(fact.real ?? fact.path)?.[1];
  if (fact.access !== 'write' || !fileName || !isKnown(fact.path)) return false;
  const before = host.read(fact.path);
  const after = fact.content?.(before);
  if (after === undefined) return false;
  const [was, is] = [frontmatterOf(before ?? ''), frontmatterOf(after)];
  const isHeld = (name: string | undefined): boolean => !!heldAgentNamed(name, config);
  if (isHeld(fileName) || isHeld(/^name:\s*["']?([^"'\n#]*)/m.exec(is)?.[1]) || !isKnown(is)) return false;
  if (was === is) return true;
  return !grantsRights.test(was + is) && (before === undefined || identityIn(was) === identityIn(is));
}
