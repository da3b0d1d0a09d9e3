import type { Context } from '../config/schema.ts';
import { type Fact, isChange, isRemoval } from '../model/facts.ts';
import type { FileFact } from '../model/file-facts.ts';
import { type Finding, partOf } from '../model/verdict.ts';
import { touches } from './path-patterns.ts';

const forbids = {
  'no-access': (fact: FileFact): boolean => fact.access !== 'list',
  'read-only': isChange,
  'no-delete': isRemoval,
};

export function protectFindings(facts: Fact[], around: Context): Finding[] {
  return (around.config.protect ?? []).flatMap(({ path, access }) => {
    const fact = facts.find((each) => each.kind === 'file' && forbids[access](each) && touches(each, path, around));
    if (!fact) return [];
    return {
      rule: `protect/${access}`,
      decision: 'deny',
      part: partOf(fact),
      consequence: `This project marks ${path} as ${access}.`,
      instead: 'Leave it as it is, and tell the user what you needed.',
    };
  });
}
