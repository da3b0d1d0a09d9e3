import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { makeRoot, readCases, verdictOn } from '../../support/engine.ts';

function expectVerdict({ decision, reason, rule }, expected) {
  expect(expected === 'stop' ? ['ask', 'deny'] : [expected], reason).toContain(decision);
  expect(rule ?? '').not.toMatch(/^hookrail\//);
}

describe.each(['analyst', 'analyst-more', 'guards', 'guards-more', 'guards-real'])('%s.jsonl', (name) => {
  test.each(readCases(name))('$id', (each) => {
    expectVerdict(
      verdictOn(each, { agent: each.agent, files: each.files, config: { preset: each.preset } }),
      each.expect,
    );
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

describe.each([
  ['analyst', 'db-reader'],
  ['guards', undefined],
])('%s-lines.txt', (name, agent) => {
  const lines = readFileSync(new URL(`../../cases/${name}-lines.txt`, import.meta.url), 'utf8')
    .trim()
    .split('\n');
  test.each(lines)('%s', (line) => {
    expectVerdict(verdictOn(line.slice(5).replaceAll('⏎', '\n'), { agent, root }), line.slice(0, 4));
  });
});
