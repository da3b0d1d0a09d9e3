import { expect, test } from 'vitest';
import { verdictOn } from '../../support/engine.ts';

const agent = (frontmatter, prompt = 'Write tests.') => `---\n${frontmatter}\n---\n${prompt}\n`;
const tester = 'name: tester\ndescription: Tests\ntools: Read';
const hooked = `${tester}\nhooks:\n  Stop: []`;
const config = { readOnly: { auditor: {} } };

function ruleOn(name, before, content) {
  const path = `.claude/agents/${name}.md`;
  const call = { tool: 'Write', input: { file_path: `{project}/${path}`, content } };
  return verdictOn(call, { config, files: before ? { [path]: before } : {} }).rule;
}

test.each([
  ['a new agent', undefined, agent('name: tester\ndescription: Tests React hooks\ntools: Bash')],
  ['a new prompt', agent(tester), agent(tester, 'Write short tests.')],
  ['a new prompt under hooks that stay', agent(hooked), agent(hooked, 'Write short tests.')],
  [
    'a new prompt in a file with CRLF and a BOM',
    `\ufeff${agent(hooked).replaceAll('\n', '\r\n')}`,
    agent(hooked, 'Go.'),
  ],
  ['a new description and model', agent(tester), agent('name: tester\ndescription: More\ntools: Read\nmodel: opus')],
])('%s passes', (_, before, after) => expect(ruleOn('tester', before, after)).toBeUndefined());

test.each([
  ['a new agent with hooks', 'tester', undefined, agent(hooked)],
  ['a new agent with a permission mode', 'tester', undefined, agent(`${tester}\n"permissionMode": dontAsk`)],
  ['a new agent with a server', 'tester', undefined, agent(`${tester}\nmcpServers: [db]`)],
  ['more tools', 'tester', agent(tester), agent(`${tester}, Bash`)],
  ['no limit on tools', 'tester', agent(tester), agent('name: tester\ndescription: Tests')],
  ['hooks taken out', 'tester', agent(hooked), agent(tester)],
  ["the analyst's prompt", 'db-reader', agent('name: db-reader'), agent('name: db-reader', 'Write rows.')],
  ["another file with the analyst's name", 'sql', undefined, agent('name: DB_Reader')],
  ["a read-only agent's prompt", 'team/a', agent('name: "auditor"'), agent('name: "auditor"', 'Fix it.')],
  ['a read-only agent renamed', 'a', agent('name: auditor'), agent('name: fixer')],
])('%s asks', (_, name, before, after) => expect(ruleOn(name, before, after)).toBe('self/change'));
