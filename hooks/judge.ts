import { dialectOf } from './config/analysts.ts';
import type { HeldAgent } from './config/held-agents.ts';
import { levelOf } from './config/levels.ts';
import type { Context } from './config/schema.ts';
import { configuredPrograms } from './describe/programs/git/configured.ts';
import { describeCall } from './describe/tools.ts';
import type { Call } from './model/call.ts';
import type { Fact } from './model/facts.ts';
import type { Rule } from './model/rule.ts';
import { type Finding, partOf, type Verdict } from './model/verdict.ts';
import { allowingRule, contextFor, customFindings, rewritten } from './policy/custom.ts';
import { isExcepted } from './policy/exceptions.ts';
import { guardRules } from './policy/guards/index.ts';
import { lintFindings } from './policy/lint.ts';
import { isApprovedRead } from './policy/profiles/analyst.ts';
import { isAllowed } from './policy/profiles/context.ts';
import { holdAnalyst } from './policy/profiles/hold.ts';
import { adviceFor, heldAgentOf, profileContext, profileRules } from './policy/profiles/index.ts';
import { protectFindings } from './policy/protect.ts';
import { targetsOf } from './policy/saves.ts';
import { knownRemover } from './report/audit.ts';
import { failure, stop } from './report/message.ts';

/** The one verdict on a call. It never throws: whatever goes wrong is a denial. */
export function judge(call: Call, around: Context): Verdict {
  try {
    const verdict = { ...judgeHeld(call, around), withoutKnown: knownRemover(around) };
    // A question may be answered with yes, so only a denial needs nothing saved.
    const save = verdict.decision === 'deny' ? [] : targetsOf(call, verdict.facts, around);
    return save.length > 0 ? { ...verdict, save } : verdict;
  } catch (error) {
    return failure(error);
  }
}

function judgeHeld(call: Call, around: Context): Verdict {
  const verdict = judgeRewritten(call, around);
  const agent = heldAgentOf(call, around.config);
  if (!agent || verdict.decision === 'deny') return verdict;
  const judged = { ...call, input: verdict.updatedInput ?? call.input };
  const held = holdAnalyst(judged, verdict.facts, profileContext(agent, around));
  return stop(held.findings, verdict.facts, around.config) ?? { ...verdict, ...held.rewrite };
}

function judgeRewritten(call: Call, around: Context): Verdict {
  const first = judgeAsWritten(call, around);
  const input = first.decision === 'deny' ? undefined : rewritten(call, first.facts, around.config);
  if (!input) return first;
  const second = judgeAsWritten({ ...call, input }, around);
  return second.decision === 'deny' ? second : { ...second, rewritten: String(input.command), updatedInput: input };
}

function judgeAsWritten(call: Call, around: Context): Verdict {
  const { config } = around;
  const agent = heldAgentOf(call, config);
  const facts = describeCall(call, around, dialectOf(agent?.analyst));
  const findings = [
    ...(agent ? profileFindings(agent, call, facts, around) : []),
    ...guardRules.flatMap((rule) => guardFinding(rule, call, facts, around) ?? []),
    ...protectFindings(facts, around),
    ...customFindings(facts, around),
  ];
  if (!findings.some((finding) => finding.decision === 'deny')) findings.push(...lintFindings(call, facts, around));
  const context = contextFor(facts, around);
  const stopped = stop(findings, facts, config);
  if (stopped) return { ...stopped, context };
  const isApproved = agent?.analyst?.approveReads && isApprovedRead(facts);
  const rule = isApproved ? 'read-only/approved' : allowingRule(facts, around);
  return rule
    ? { decision: 'allow', rule, reason: `Allowed by ${rule}`, context, facts }
    : { decision: 'pass', context, facts };
}

function profileFindings(agent: HeldAgent, call: Call, facts: Fact[], around: Context): Finding[] {
  if (agent.allow.includes(call.tool)) return [];
  const limited = facts.filter((fact) => !isAllowed(fact, agent.allow));
  const judged = [...limited, ...configuredPrograms(limited, around)];
  const context = profileContext(agent, around);
  return profileRules.flatMap((rule) => findingOf({ ...rule, instead: adviceFor(agent, rule) }, judged, context) ?? []);
}

function guardFinding(rule: Rule<Context>, call: Call, facts: Fact[], around: Context): Finding | undefined {
  const level = levelOf(rule, around.config);
  if (level === 'off') return undefined;
  const finding = findingOf(rule, facts, around, (fact) => isExcepted(rule.id, fact, around), call);
  return finding && { ...finding, decision: level };
}

function findingOf<Given>(
  rule: Rule<Given>,
  facts: Fact[],
  context: Given,
  isExempt?: (fact: Fact) => boolean,
  call?: Call,
): Finding | undefined {
  for (const fact of facts) {
    const consequence = rule.check(fact, context, facts, call);
    if (consequence && !isExempt?.(fact)) {
      return { rule: rule.id, decision: rule.decision, part: partOf(fact), consequence, instead: rule.instead };
    }
  }
  return undefined;
}
