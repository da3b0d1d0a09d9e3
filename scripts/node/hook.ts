import { analystNamed } from '../../hooks/config/analysts.ts';
import { judge } from '../../hooks/judge.ts';
import { type Call, malformed, optionalText, readCall } from '../../hooks/model/call.ts';
import type { Host, Parts } from '../../hooks/model/host.ts';
import { limits } from '../../hooks/model/limits.ts';
import { messageOf } from '../../hooks/model/user-error.ts';
import type { Verdict } from '../../hooks/model/verdict.ts';
import { dirname, isInside, resolve } from '../../hooks/paths/paths.ts';
import { auditLine } from '../../hooks/report/audit.ts';
import { failure } from '../../hooks/report/message.ts';
import { announcement, selfTestSession } from '../claude/handlers.ts';
import { type Reply, replyTo } from '../claude/reply.ts';
import { clientCommand } from '../db/client-command.ts';
import { currentUser, nodeFiles } from '../site/node-files.ts';
import { findRoot, loadConfig } from '../site/policy.ts';
import { pluginSite, projectSite, realSite, type Site, userSite } from '../site/site.ts';
import { surroundingsAt } from '../site/surroundings.ts';
import { appendLine } from './audit-log.ts';
import type * as configChange from './config-change.ts';
import type * as linter from './linter.ts';
import { readPayload } from './stdin.ts';

export { warmUp } from './warm-up.ts';

export interface NodeParts extends Parts {
  linter(): typeof linter;
  configChange(): typeof configChange;
}

/** What the entry point gives the hook. */
export interface Launch {
  guardDir: string;
  args: string[];
  parts: NodeParts;
  /** Runs synchronous work, and throws a UserError if it takes too long. */
  within<Result>(seconds: number, work: () => Result): Result;
}

/** Answers one hook event. */
export function answer(launch: Launch): Reply {
  let call: Call | undefined;
  let site: Site | undefined;
  let verdict: Verdict;
  try {
    const payload = readPayload();
    site = siteOf(launch, optionalText(payload, 'cwd'));
    const event = payload.hook_event_name ?? 'PreToolUse';
    if (event === 'SubagentStart' || event === 'SessionStart')
      return announce(event, optionalText(payload, 'agent_type'), site);
    if (event === 'ConfigChange') {
      const objection = launch.parts.configChange().objectToChange(payload, site);
      return objection ? { exitCode: 2, stderr: objection } : { exitCode: 0 };
    }
    if (event !== 'PreToolUse') throw malformed('hook_event_name');
    call = {
      ...readCall(payload),
      analyst: launch.args.find((arg) => arg.startsWith('analyst='))?.slice('analyst='.length),
    };
    verdict = judgeAt(site, call, launch);
  } catch (error) {
    verdict = failure(error);
  }
  return replyTo(verdict, site && record(site, call, verdict));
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
  // A linked worktree without an install of its own is guarded by the main checkout's.
  return isInside(start, site.root) || nodeFiles.kind(`${root()}/.git`) !== 'file' ? site : { ...site, root: root() };
}

function judgeAt(site: Site, call: Call, { parts, within }: Launch): Verdict {
  const host: Host = { ...nodeFiles, parts, lint: (...args) => parts.linter().runLinter(site.root, ...args) };
  const around = surroundingsAt(realSite(site, host), host, process.env.TMPDIR ?? process.env.TEMP);
  // A linter has a time limit of its own, and runs up to twice.
  const linting = around.config.lint?.length && call.input.file_path ? 42 : 0;
  return within(limits['seconds of judging'] + linting, () => judge(call, around));
}

/** Returns a warning for the user if the log cannot be written. That never changes the verdict. */
function record(site: Site, call: Call | undefined, verdict: Verdict): string | undefined {
  if (call?.session === selfTestSession) return undefined;
  try {
    appendLine(site.logFile, auditLine(call ?? { tool: '', input: {}, cwd: site.root }, verdict, new Date()));
    return undefined;
  } catch (error) {
    return `hookrail cannot write its audit log, ${site.logFile}: ${messageOf(error)}`;
  }
}

function announce(hookEventName: string, agent: string | undefined, site: Site): Reply {
  const analyst = agent ? analystNamed(agent, loadConfig(site, nodeFiles)) : undefined;
  if (!analyst) return { exitCode: 0 };
  const command = clientCommand(analyst, site);
  const additionalContext = [
    `${announcement}: it holds this agent to reading.`,
    ...(command ? [`Connect with: ${command}`] : []),
    ...(analyst.exportDir ? [`New result files may go in ${resolve(site.root, analyst.exportDir)}.`] : []),
  ].join('\n');
  return { exitCode: 0, stdout: JSON.stringify({ hookSpecificOutput: { hookEventName, additionalContext } }) };
}
