import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Example, Rule } from '../hooks/model/rule.ts';
import { guardRules } from '../hooks/policy/guards/index.ts';
import { profileRules } from '../hooks/policy/profiles/index.ts';

const shown = (example: Example): string =>
  typeof example === 'string' ? example : `${example.tool} ${JSON.stringify(example.input)}`;

function section({ id, decision, preset, summary, instead, examples }: Omit<Rule, 'check'>): string {
  const lines = [
    ...examples.stops.map((each) => `${decision.padEnd(4)}  ${shown(each)}`),
    ...examples.passes.map((each) => `pass  ${shown(each)}`),
  ];
  const level = `Default: **${decision}**${preset ? ` under the \`${preset}\` preset, otherwise off` : ''}.`;
  const block = lines.length > 0 ? [`\`\`\`text\n${lines.join('\n')}\n\`\`\``] : [];
  return [`### \`${id}\``, `${summary}. ${level}`, `Instead: ${instead}`, ...block].join('\n\n');
}

export function ruleReference(): string {
  const parts = [
    '# Rule reference',
    'Generated from the rules by `npm run generate`. Every example is a test. [guards.md](guards.md) says how calls are read.',
    '## Guards, for every agent',
    ...guardRules.map(section),
    '## The read-only profile, for analysts and the agents under `readOnly`',
    'These cannot be changed in `rules`.',
    ...profileRules.map(section),
  ];
  return `${parts.join('\n\n')}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync('docs/rules.md', ruleReference());
