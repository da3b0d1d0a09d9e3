import { describe, expect, test } from 'vitest';
import { guardRules } from '../../hooks/guards/index.ts';
import { profileRules } from '../../hooks/profile/index.ts';
import { verdictOn } from '../support/engine.ts';

describe.each([...guardRules, ...profileRules])('$id', (rule) => {
  const options = { agent: profileRules.includes(rule) ? 'db-reader' : undefined, config: { preset: rule.preset } };
  test('stops its examples, in a message of a few lines', () => {
    for (const example of rule.examples.stops) {
      const verdict = verdictOn(example, options);
      expect(verdict, JSON.stringify(example)).toMatchObject({ rule: rule.id, decision: rule.decision });
      expect(verdict.reason.split('\n')).toHaveLength(rule.decision === 'deny' ? 3 : 2);
    }
    for (const example of rule.examples.passes)
      expect(verdictOn(example, options).reason, JSON.stringify(example)).toBeUndefined();
  });
});
