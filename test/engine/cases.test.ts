import { describe, expect, test } from 'vitest';
import { readCases, verdictOn } from '../support/engine.ts';

describe.each(['analyst', 'guards'])('%s', (name) => {
  test.each(readCases(name))('$id', (each) => {
    const { decision, reason, rule } = verdictOn(each, {
      agent: each.agent,
      files: each.files,
      config: { preset: each.preset },
    });
    expect(
      each.expect === 'stop' ? ['ask', 'deny'] : [each.expect],
      `${JSON.stringify(each.input)}\n${reason}`,
    ).toContain(decision);
    expect(rule ?? '').not.toMatch(/^hookrail\//);
  });
});
