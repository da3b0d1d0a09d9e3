import type { Rule } from '../model/rule.ts';
import type { Config } from './schema.ts';

export type Decision = 'pass' | 'allow' | 'ask' | 'defer' | 'deny';

/** Orders decisions. Whatever stops nothing, such as `off`, is below them all. */
export function strength(decision: string): number {
  return ['allow', 'ask', 'defer', 'deny'].indexOf(decision);
}

/** `git/*` for `git/discard`. */
export function wholeGuard(ruleId: string): string {
  return `${ruleId.slice(0, ruleId.indexOf('/'))}/*`;
}

export function levelOf(rule: Rule, config: Config): 'off' | 'ask' | 'deny' {
  const level = config.rules?.[rule.id] ?? config.rules?.[wholeGuard(rule.id)];
  return level ?? (rule.preset && rule.preset !== config.preset ? 'off' : rule.decision);
}
