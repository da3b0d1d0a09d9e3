import { analystNamed, dialectOf } from './config/analysts.ts';
import { levelOf } from './config/levels.ts';
import type { Analyst, Context } from './config/schema.ts';
import { describeCall } from './describe/tools.ts';
import type { Call } from './model/call.ts';
import type { Fact } from './model/facts.ts';
import type { Rule } from './model/rule.ts';
import { type Finding, partOf, type Verdict } from './model/verdict.ts';
import { allowingRule, contextFor, customFindings, rewritten } from './policy/custom.ts';
import { isExcepted } from './policy/exceptions.ts';
import { guardRules } from './policy/guards/index.ts';
import { lintFindings } from './policy/lint.ts';
import { isApprovedRead, profileRules } from './policy/profiles/analyst.ts';
import { holdAnalyst } from './policy/profiles/hold.ts';
import { protectFindings } from './policy/protect.ts';
import { targetsOf } from './policy/saves.ts';
import { failure, stop } from './report/message.ts';

/** The one verdict on a call. It never throws: whatever goes wrong is a denial. */
export function judge(call: Call, around: Context): Verdict {
  try {
    const verdict = judgeHeld(call, around);
    // A question may be answered with yes, so only a denial needs nothing saved.
    const save = verdict.decision === 'deny' ? [] : targetsOf(call, verdict.facts, around);
    return save.length > 0 ? { ...verdict, save } : verdict;
  } catch (error) {
    return failure(error);
  }
}

function judgeHeld(call: Call, around: Context): Verdict {
  const verdict = judgeRewritten(call, around);
  const analyst = analystOf(call, around);
  if (!analyst || verdict.decision === 'deny') return verdict;
  const held = holdAnalyst({ ...call, input: verdict.updatedInput ?? call.input }, verdict.facts, {
    ...around,
    analyst,
  });
  return stop(held.findings, verdict.facts, around.config) ?? { ...verdict, ...held.rewrite };
}

function judgeRewritten(call: Call, around: Context): Verdict {
  const first = judgeAsWritten(call, around);
  const input = first.decision === 'deny' ? undefined : rewritten(call, first.facts, around.config);
  if (!input) return first;
  const second = judgeAsWritten({ ...call, input }, around);
  return second.decision === 'deny' ? second : { ...second, rewritten: String(input.command), updatedInput: input };
}

function analystOf(call: Call, { config }: Context): Analyst | undefined {
  return analystNamed(call.analyst ?? call.agent, config) ?? (call.analyst ? {} : undefined);
}

function judgeAsWritten(call: Call, around: Context): Verdict {
  const { config } = around;
  const analyst = analystOf(call, around);
  const facts = describeCall(call, around, dialectOf(analyst));
  const findings = [
    ...(analyst ? profileRules.flatMap((rule) => findingOf(rule, facts, { ...around, analyst }) ?? []) : []),
    ...guardRules.flatMap((rule) => guardFinding(rule, facts, around) ?? []),
    ...protectFindings(facts, around),
    ...customFindings(facts, around),
  ];
  if (!findings.some((finding) => finding.decision === 'deny')) findings.push(...lintFindings(call, facts, around));
  const context = contextFor(facts, around);
  const stopped = stop(findings, facts, config);
  if (stopped) return { ...stopped, context };
  const rule = analyst?.approveReads && isApprovedRead(facts) ? 'read-only/approved' : allowingRule(facts, around);
  return rule
    ? { decision: 'allow', rule, reason: `Allowed by ${rule}`, context, facts }
    : { decision: 'pass', context, facts };
}

function guardFinding(rule: Rule<Context>, facts: Fact[], around: Context): Finding | undefined {
  const level = levelOf(rule, around.config);
  if (level === 'off') return undefined;
  const finding = findingOf(rule, facts, around, (fact) => isExcepted(rule.id, fact, around));
  return finding && { ...finding, decision: level };
}

function findingOf<Given>(
  rule: Rule<Given>,
  facts: Fact[],
  context: Given,
  isExempt?: (fact: Fact) => boolean,
): Finding | undefined {
  for (const fact of facts) {
    const consequence = rule.check(fact, context, facts);
    if (consequence && !isExempt?.(fact)) {
      return { rule: rule.id, decision: rule.decision, part: partOf(fact), consequence, instead: rule.instead };
    }
  }
  return undefined;
}
