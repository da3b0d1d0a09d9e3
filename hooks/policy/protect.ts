import type { Config, Context } from '../config/schema.ts';
import { type Fact, isChange, isRemoval } from '../model/facts.ts';
import type { FileFact } from '../model/file-facts.ts';
import { type Finding, partOf } from '../model/verdict.ts';
import { matchesSomething, meaningsOf, touches } from './path-patterns.ts';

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

/** Spellings from other tools that no path can ever fit here. */
const misspellings: [RegExp, string][] = [
  [/^!/, 'there is no negation'],
  [/^(?:Read|Edit|Write)\(.*\)$/, 'it is a permission rule, not a path'],
  [/^\^|\\\.|\$$/, 'it is a regular expression, not a glob'],
  [/\$\{|^\$[A-Z]|%[A-Z_]+%|^~[^\\/]/, 'variables are not expanded'],
  [/[*?].*\/\.\.?(?:\/|$)/, 'no path has . or .. after a wildcard'],
  [/^[^{]*\w, \S/, 'each path needs an entry of its own'],
];

/** A sentence for each `protect` path that can match nothing. */
export function deadProtections({ protect = [] }: Config): string[] {
  return protect.flatMap(({ path }) => {
    const faults = meaningsOf(path).map((meaning) => misspellings.find(([pattern]) => pattern.test(meaning))?.[1]);
    return faults.every(Boolean) ? `The protect path ${JSON.stringify(path)} can match nothing: ${faults[0]}.` : [];
  });
}

/** The `protect` paths that match nothing that exists now, which may be a typing error. */
export function idleProtections(around: Context): string[] {
  const paths = (around.config.protect ?? []).map(({ path }) => path);
  return paths.filter((path) => !meaningsOf(path).some((meaning) => matchesSomething(meaning, around)));
}
