import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { makeRoot, readCases, verdictOn } from '../../support/engine.ts';

const folder = new URL('../../cases/', import.meta.url);
const readOnly = { 'code-reviewer': {}, 'ops-reader': {} };
const named = (ending) => readdirSync(folder).filter((name) => name.endsWith(ending));

describe.each(named('.jsonl'))('%s', (name) => {
  test.each(readCases(name.replace('.jsonl', '')))('$id', (each) => {
    const files = { ...each.committed, ...each.files };
    const { decision, rule, reason } = verdictOn(each, {
      agent: each.agent,
      files,
      config: { preset: each.preset, readOnly },
    });
    expect(each.expect === 'stop' ? ['ask', 'deny'] : [each.expect], reason).toContain(decision);
    expect(rule, reason).toBe(each.rule);
  });
});

const root = makeRoot({
  '.env': 'A=1\nDATABASE_URL=postgres://app:placeholder@localhost/shop\n',
  '.env.example': 'A=\n',
  'package.json': '{"scripts":{"test":"vitest"}}',
  'src/a.ts': '',
  'dist/a.js': '',
  'q.sql': 'SELECT 1;\n',
});

/** A `#` line is a heading. It may end in `as AGENT` or `in PowerShell`, which holds until the next heading. */
function readLines(name) {
  let heading = '';
  const lines = readFileSync(new URL(name, folder), 'utf8').split('\n').filter(Boolean);
  return lines.flatMap((line) => {
    if (line[0] === '#') heading = line;
    const [, expected, command] = /^(pass|[\w-]+\/[\w-]+) (.*)/.exec(line) ?? [];
    const [agent, tool] = [/ as (db-reader|code-reviewer|ops-reader)$/, / in (PowerShell)$/].map(
      (pattern) => pattern.exec(heading)?.[1],
    );
    return line[0] === '#' ? [] : [[line, { expected, command, agent, tool: tool ?? 'Bash' }]];
  });
}

describe.each(named('.txt'))('%s', (name) => {
  test.each(readLines(name))('%s', (_, { expected, command, agent, tool }) => {
    const { rule, reason } = verdictOn(
      { tool, input: { command: command.replaceAll('⏎', '\n') } },
      { agent, root, config: { readOnly } },
    );
    expect(rule ?? 'pass', reason).toBe(expected);
  });
});
