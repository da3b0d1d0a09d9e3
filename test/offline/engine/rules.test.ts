import { describe, expect, test } from 'vitest';
import { guardRules } from '../../../hooks/policy/guards/index.ts';
import { profileRules } from '../../../hooks/policy/profiles/index.ts';
import { verdictOn } from '../../support/engine.ts';

// `read-only/connection` needs an analyst with a connection, so its examples are in analyst.test.ts.
const rules = [...guardRules, ...profileRules].filter(({ id }) => id !== 'read-only/connection');

describe.each(rules)('$id', (rule) => {
  const options = {
    agent: profileRules.includes(rule) ? 'db-reader' : undefined,
    config: { preset: rule.preset },
    files: rule.examples.files,
  };
  test('stops its examples, in a message of a few lines', () => {
    expect(rule.examples.stops.length * rule.examples.passes.length).toBeGreaterThan(0);
    for (const example of rule.examples.stops) {
      const verdict = verdictOn(example, options);
      expect(verdict, JSON.stringify(example)).toMatchObject({ rule: rule.id, decision: rule.decision });
      expect(verdict.reason.split('\n')).toHaveLength(rule.decision === 'deny' ? 3 : 2);
    }
    for (const example of rule.examples.passes)
      expect(verdictOn(example, options).reason, JSON.stringify(example)).toBeUndefined();
  });
});
