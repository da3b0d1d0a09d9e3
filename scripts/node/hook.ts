import { malformed, optionalText } from '../../hooks/model/call.ts';
import { dirname, isInside, resolve } from '../../hooks/paths/paths.ts';
import { repositoryOf } from '../../hooks/paths/repository.ts';
import { failure } from '../../hooks/report/message.ts';
import { defaultEvent, eventNames, events, type HookEvent } from '../claude/events.ts';
import { type Reply, refusal, replyTo } from '../claude/reply.ts';
import { currentUser, nodeFiles } from '../site/node-files.ts';
import { findRoot } from '../site/policy.ts';
import { pluginSite, projectSite, type Site, userSite } from '../site/site.ts';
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
    site = siteOf(launch, optionalText(payload, 'cwd'));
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

/** The scope follows from where the guard is. */
function siteOf({ guardDir, args }: Launch, cwd: string | undefined): Site {
  const user = currentUser();
  const holder = dirname(dirname(resolve('/', guardDir)));
  const start = resolve('/', process.env.CLAUDE_PROJECT_DIR || cwd || '/');
  const root = (): string => findRoot(start, user, nodeFiles);
  if (args.includes('plugin')) return pluginSite(root(), user, holder);
  if (holder === user.userDir) return userSite(root(), user);
  const site = projectSite(dirname(holder), user);
  if (isInside(start, site.root)) return site;
  // A linked worktree without an install of its own is guarded by the main checkout's.
  const repository = repositoryOf(start, nodeFiles);
  return repository && !isInside(repository.gitDir, repository.root) ? { ...site, root: repository.root } : site;
}
