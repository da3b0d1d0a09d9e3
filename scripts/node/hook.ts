import { malformed, optionalText } from '../../hooks/model/call.ts';
import { failure } from '../../hooks/report/message.ts';
import { defaultEvent, eventNames, events, type HookEvent } from '../claude/events.ts';
import { type Reply, refusal, replyTo } from '../claude/reply.ts';
import { siteOf } from '../site/own-site.ts';
import type { Site } from '../site/site.ts';
import * as answers from './answers.ts';
import { record } from './audit-log.ts';
import type { Launch } from './occasion.ts';
import { readPayload } from './stdin.ts';

export { warmUp } from './warm-up.ts';

/** Answers one hook event. */
export function answer(launch: Launch): Reply {
  let site: Site | undefined;
  let event = defaultEvent;
  try {
    const payload = readPayload();
    site = siteOf(launch.guardDir, process.env.CLAUDE_PROJECT_DIR || optionalText(payload, 'cwd') || '/');
    event = eventOf(payload);
    // biome-ignore lint/performance/noDynamicNamespaceImportAccess: the table uses every export
    return answers[events[event].answer]({ ...launch, event, payload, site });
  } catch (error) {
    const verdict = failure(error);
    const warning = site && record(site, undefined, verdict);
    return event === defaultEvent ? replyTo(event, verdict, warning) : refusal(verdict.reason);
  }
}

function eventOf({ hook_event_name: name }: Record<string, unknown>): HookEvent {
  const event = eventNames.find((each) => each === (name ?? defaultEvent));
  if (!event) throw malformed('hook_event_name');
  return event;
}
