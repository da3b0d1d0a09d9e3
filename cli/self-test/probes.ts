import { defaultAnalyst } from '../../hooks/config/analysts.ts';
import { levelOf } from '../../hooks/config/levels.ts';
import type { Config } from '../../hooks/config/schema.ts';
import type { Example, Rule } from '../../hooks/model/rule.ts';
import type { Decision } from '../../hooks/model/verdict.ts';
import { guardRules } from '../../hooks/policy/guards/index.ts';
import { profileRules } from '../../hooks/policy/profiles/index.ts';
import { stop } from '../../hooks/report/message.ts';

/** A simulated call, and what the guard must answer. */
export interface Probe {
  call: Example;
  agent?: string;
  /** `stop` is ask, defer or deny. */
  expect: Decision | 'stop';
  rule?: string;
  /** The file and line of a user's own case. */
  origin?: string;
}

const guardOf = (ruleId: string): string => ruleId.replace(/\/.*/, '');

/** One call that each guard in force stops, and one that all of them pass. */
export function guardProbes(config: Config): Probe[] {
  const isExcepted = ({ id }: Rule): boolean =>
    !!config.except?.some(({ rule }) => [id, `${guardOf(id)}/*`].includes(rule));
  const rules = guardRules.filter((rule) => levelOf(rule, config) !== 'off' && !isExcepted(rule));
  // A rule about another tool than Bash also shows that the matcher covers that tool.
  const chosen = rules.filter(
    (rule) =>
      typeof rule.examples.stops[0] === 'object' || rule === rules.find(({ id }) => guardOf(id) === guardOf(rule.id)),
  );
  return [
    ...chosen.flatMap((rule) => first(rule.examples.stops, { expect: decisionOf(rule, config), rule: rule.id })),
    ...first(guardRules[0]?.examples.passes, { expect: 'pass' }),
  ];
}

function decisionOf(rule: Rule, config: Config): Decision {
  const decision = levelOf(rule, config) === 'ask' ? 'ask' : 'deny';
  return stop([{ rule: rule.id, decision, part: '', consequence: '', instead: '' }], [], config)?.decision ?? decision;
}

/** A write and a read by an analyst. With no `agent`, only a handler that asks for the profile itself stops the write. */
export function analystProbes(name: string, config: Config, agent?: string): Probe[] {
  const [rule] = profileRules;
  const { urlEnv, file, engine } = config.analysts?.[name] ?? {};
  // An analyst that is tied to a connection may not use the examples' one.
  const read = (urlEnv ?? file ?? engine) ? ['ls'] : rule?.examples.passes;
  return [
    ...first(rule?.examples.stops, { agent, expect: 'deny', rule: rule?.id }),
    ...first(name === defaultAnalyst ? read : [], { agent, expect: 'pass' }),
  ];
}

function first(examples: Example[] = [], rest: Omit<Probe, 'call'>): Probe[] {
  return examples.slice(0, 1).map((call) => ({ call, ...rest }));
}
