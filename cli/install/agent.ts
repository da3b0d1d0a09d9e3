import { Scalar, stringify } from 'yaml';
import type { Analyst } from '../../hooks/config/schema.ts';
import { engines } from '../../hooks/model/engines.ts';
import { announcement, frontmatterHooks } from '../../scripts/claude/handlers.ts';
import { engineNames } from '../../scripts/db/connection/connection.ts';
import type { Scope } from '../../scripts/site/site.ts';
import { schemaPath } from './layout.ts';
import type { AgentRecord } from './receipt.ts';
import { template } from './text.ts';

export function describeAnalyst({ engine, urlEnv, file }: Analyst): string {
  const place = urlEnv ? ` at $${urlEnv}` : file ? ` ${file}` : '';
  const database = engine ? `the ${engineNames[engine]} database${place}` : 'a SQL database';
  return `Answers questions about the data in ${database} with read-only queries. Use it for analysis, reports and exploring the schema.`;
}

function connection({ engine, urlEnv, file }: Analyst): string {
  if (!urlEnv && !file) return template('connection-any.md');
  return template('connection-own.md', { engine: engine ? engineNames[engine] : 'SQL' });
}

function firstStep(name: string, scope: Scope, record: AgentRecord): string {
  if (!record.schema) return 'Find the schema before you query.';
  const place =
    scope === 'user'
      ? `\`${schemaPath(name)}\` in Claude Code's config folder (\`~/.claude\`)`
      : `\`.claude/${schemaPath(name)}\` in the project root`;
  return `Read the saved schema summary first: ${place}. It may be out of date, so check the tables you rely on.`;
}

/** The text of an analyst's agent file. */
export function renderAgent(name: string, analyst: Analyst, scope: Scope, record: AgentRecord = {}): string {
  const description = new Scalar(record.description ?? describeAnalyst(analyst));
  description.type = Scalar.QUOTE_DOUBLE;
  const frontmatter = {
    name,
    description,
    tools: 'Bash',
    // Claude Code ignores the hooks of a plugin's agent.
    hooks: scope === 'plugin' ? undefined : frontmatterHooks(scope, name),
  };
  const prompt = template('analyst.md', {
    announcement,
    connection: connection(analyst).trimEnd(),
    firstStep: firstStep(name, scope, record),
    idioms: (analyst.engine ? [analyst.engine] : engines).map((engine) => template(`engines/${engine}.md`)).join('\n'),
  });
  // Claude Code ends the frontmatter at the first `---`, even inside a quoted value.
  const yaml = stringify(frontmatter, { lineWidth: 0, doubleQuotedAsJSON: true }).replaceAll('---', '-\\x2d\\x2d');
  return `---\n${yaml}---\n\n${prompt.trimEnd()}\n`;
}

/** True for an agent file that we rendered, whatever was edited since. */
export const isOurAgent = (text: string): boolean => text.includes(announcement);
