import { existsSync } from 'node:fs';
import type { Config } from '../../hooks/config/schema.ts';
import { hookrailCommand } from '../../hooks/model/own-command.ts';
import { join, relative } from '../../hooks/paths/paths.ts';
import { describeAgent } from './agent.ts';
import { writeBlock } from './block.ts';
import type { Step } from './change.ts';
import type { Layout } from './layout.ts';
import { blueprintOf } from './plan-agents.ts';
import type { BlockRecord, Receipt } from './receipt.ts';
import { template } from './text.ts';

/** In CLAUDE.md, a comment could pose as our marker, and `@path` imports a file. */
const asProse = (text: string): string => text.replace(/\s+/g, ' ').replaceAll('<', '&lt;').replaceAll('@', '&#64;');

const unlinted = (text: string): string =>
  `<!-- markdownlint-disable first-line-h1 line-length -->\n\n${text}\n<!-- markdownlint-restore -->\n`;

/** Our block in CLAUDE.md. */
export function planGuidance(
  layout: Layout,
  config: Config,
  agents: Receipt['agents'],
  record?: BlockRecord,
): Step<BlockRecord | undefined> {
  const lines = Object.entries(agents)
    .flatMap(([name, each]) => blueprintOf(name, each, config) ?? [])
    .map((blueprint) => `- \`${blueprint.name}\`: ${asProse(describeAgent(blueprint))}`);
  // A project's CLAUDE.md is shared, so it holds no path of this machine.
  const guardDir = layout.scope === 'project' ? relative(layout.root, layout.guardDir) : layout.guardDir;
  const hookrail = hookrailCommand({ guardDir });
  const body = template('guidance.md', { hookrail, agents: lines.join('\n') });
  const step = writeBlock(layout.guidanceFile, unlinted(body), record);
  // Claude Code reads AGENTS.md only while there is no CLAUDE.md.
  const hidesAgents = layout.scope === 'project' && step.record?.created && existsSync(join(layout.root, 'AGENTS.md'));
  return hidesAgents ? writeBlock(layout.guidanceFile, unlinted(`@AGENTS.md\n\n${body}`), record) : step;
}
