import { analystNamed } from '../../hooks/config/analysts.ts';
import { judge } from '../../hooks/judge.ts';
import { type Call, optionalText } from '../../hooks/model/call.ts';
import type { Host } from '../../hooks/model/host.ts';
import { limits } from '../../hooks/model/limits.ts';
import type { Verdict } from '../../hooks/model/verdict.ts';
import { failure, unrewritable } from '../../hooks/report/message.ts';
import { readCall } from '../claude/payload.ts';
import { contextReply, isInTerminal, type Reply, refusal, replyTo } from '../claude/reply.ts';
import { noticeFor } from '../db/notice.ts';
import { nodeFiles } from '../site/node-files.ts';
import { loadConfig } from '../site/policy.ts';
import { realSite } from '../site/site.ts';
import { surroundingsAt } from '../site/surroundings.ts';
import { record } from './audit-log.ts';
import type { Occasion } from './occasion.ts';

// The functions that the table in scripts/claude/events.ts names. If one throws, the hook exits with 2.

export function judgeToolCall(occasion: Occasion): Reply {
  return answerCall(occasion, (call) => {
    const verdict = verdictOn(call, occasion);
    // In a terminal, Claude Code ignores `defer` and runs the call.
    return verdict.decision === 'defer' && isInTerminal(process.env) ? { ...verdict, decision: 'ask' } : verdict;
  });
}

/** A skill's inline !`command` fires no PreToolUse. Claude Code runs it as written, or not at all. */
export function judgeSkillCommand(occasion: Occasion): Reply {
  return answerCall(occasion, (call) => {
    const verdict = verdictOn(call, occasion);
    return verdict.updatedInput ? unrewritable(call, verdict) : verdict;
  });
}

/** Tells an analyst that it is guarded, and how to connect. */
export function announce({ event, payload, site }: Occasion): Reply {
  const agent = optionalText(payload, 'agent_type');
  const analyst = agent && analystNamed(agent, loadConfig(site, nodeFiles));
  return analyst ? contextReply(event, noticeFor(agent, analyst, site)) : { exitCode: 0 };
}

export function reviewSettings({ payload, site, parts }: Occasion): Reply {
  const objection = parts.configChange().objectToChange(payload, site);
  return objection ? refusal(objection) : { exitCode: 0 };
}

/** Every call is logged, also one that cannot be judged. */
function answerCall({ event, payload, site, args }: Occasion, decide: (call: Call) => Verdict): Reply {
  let call: Call | undefined;
  let verdict: Verdict;
  try {
    call = { ...readCall(payload), analyst: args.find((arg) => arg.startsWith('analyst='))?.slice('analyst='.length) };
    verdict = decide(call);
  } catch (error) {
    verdict = failure(error);
  }
  return replyTo(event, verdict, record(site, call, verdict));
}

function verdictOn(call: Call, { site, parts, within }: Occasion): Verdict {
  const host: Host = { ...nodeFiles, parts, lint: (...args) => parts.linter().runLinter(site.root, ...args) };
  const around = surroundingsAt(realSite(site, host), host, process.env.TMPDIR ?? process.env.TEMP);
  // A linter has a time limit of its own, and runs up to twice.
  const linting = around.config.lint?.length && call.input.file_path ? 42 : 0;
  return within(limits['seconds of judging'] + linting, () => judge(call, around));
}
