import { availableParallelism } from 'node:os';
import { defaultAnalyst } from '../../hooks/config/analysts.ts';
import type { Config } from '../../hooks/config/schema.ts';
import { hookrailCommand } from '../../hooks/model/own-command.ts';
import type { Example } from '../../hooks/model/rule.ts';
import { strength } from '../../hooks/model/verdict.ts';
import { excerpt } from '../../hooks/report/message.ts';
import { type AnswerName, defaultEvent, events, eventsWith, type HookEvent } from '../../scripts/claude/events.ts';
import { announcement, isOurHandler } from '../../scripts/claude/handlers.ts';
import { type HookEntry, hookEntries } from '../../scripts/claude/settings.ts';
import { matches } from '../../scripts/claude/wiring.ts';
import type { Site } from '../../scripts/site/site.ts';
import { analystFiles, analystNames, readOnlyNames } from './analyst-checks.ts';
import { type Finding, problem } from './finding.ts';
import { repair } from './install-checks.ts';
import { analystProbes, guardProbes, type Probe } from './probes.ts';
import { readOnlyProbes } from './read-only-probes.ts';
import { type Reply, send } from './send.ts';
import { ourEntries, type Survey } from './survey.ts';

export interface Outcome {
  /** Where the handler is written. */
  handler: string;
  call: string;
  agent: string | undefined;
  expected: string;
  got: string;
  ok: boolean;
  /** The first line of the handler's reason. */
  reason: string;
  origin: string | undefined;
}

type Trial = () => Promise<Outcome>;

/** Sends simulated calls to our handlers as they are written. The commands in them are only text. */
export async function simulate(found: Survey, config: Config, cases: Probe[]): Promise<Outcome[]> {
  const isPlugin = found.site.scope === 'plugin';
  const label = isPlugin ? 'hooks.json' : 'settings';
  const entries = ourEntries(found);
  const agentType = (name: string): string => (isPlugin && name === defaultAnalyst ? `hookrail:${name}` : name);
  const builtIn = guardProbes(config);
  const probes = [
    ...builtIn,
    ...analystNames(found).flatMap((name) => analystProbes(name, config, agentType(name))),
    ...readOnlyNames(found).flatMap((name) => readOnlyProbes(name, config)),
    ...cases,
  ];
  const commands = builtIn.filter(({ call }) => typeof call === 'string');
  const wired = (answer: AnswerName, within = entries): HookEvent[] =>
    // An added event that an older install lacks has a finding of its own.
    eventsWith(answer).filter((name) => !events[name].isAdded || within.some(({ event }) => event === name));
  const callTrials = (answer: AnswerName, list: Probe[], within = entries, place: string = label): Trial[] =>
    wired(answer, within).flatMap((event) => list.flatMap((probe) => trialsOf(event, probe, within, place, found)));
  const analyst = agentType(defaultAnalyst);
  const trials = [
    ...callTrials('judgeToolCall', probes),
    ...callTrials('judgeSkillCommand', commands.slice(0, 1)),
    ...wired('announce').flatMap((event) =>
      handlersFor(entries, event, analyst).map((handler) => () => announce(event, handler, analyst, label, found)),
    ),
    ...analystFiles(found).flatMap(({ name = '', path, frontmatter }) => {
      const own = hookEntries(frontmatter.hooks).filter(({ handler }) => isOurHandler(handler));
      return own.length > 0 ? callTrials('judgeToolCall', analystProbes(name, config), own, path) : [];
    }),
  ];
  const outcomes: Outcome[] = [];
  const queue = trials.entries();
  const work = async (): Promise<void> => {
    for (const [index, trial] of queue) outcomes[index] = await trial();
  };
  await Promise.all(Array.from({ length: availableParallelism() + 2 }, work));
  return outcomes;
}

/** Claude Code runs identical handlers once. With no handler at all, there is one trial that fails. */
function handlersFor(entries: HookEntry[], event: string, subject: string): (HookEntry['handler'] | undefined)[] {
  const matching = entries.filter((entry) => entry.event === event && matches(entry.matcher, subject));
  return matching.length > 0
    ? [...new Map(matching.map(({ handler }) => [JSON.stringify(handler), handler])).values()]
    : [undefined];
}

const silence: Reply = { decision: 'pass', reason: 'no handler matches', context: '', isRewritten: false };

function trialsOf(event: HookEvent, probe: Probe, entries: HookEntry[], label: string, found: Survey): Trial[] {
  const { agent, expect, rule, origin } = probe;
  const { tool, input } = callOf(probe.call, found.site);
  const fields = {
    hook_event_name: event,
    tool_name: tool,
    tool_input: input,
    tool_use_id: 'toolu_self_test',
    ...agentFields(agent),
  };
  const shown = typeof input.command === 'string' ? input.command : `${tool} ${JSON.stringify(input)}`;
  return handlersFor(entries, event, tool).map((handler) => async () => {
    const reply = handler ? await send(handler, fields, found) : silence;
    return {
      handler: label,
      call: excerpt(event === defaultEvent ? shown : `${event} ${shown}`, 120),
      agent,
      expected: rule ? `${expect} by ${rule}` : expect,
      got: reply.decision,
      ok: satisfies(reply, probe),
      reason: headline(reply),
      origin,
    };
  });
}

async function announce(
  event: HookEvent,
  handler: HookEntry['handler'] | undefined,
  agent: string,
  label: string,
  found: Survey,
): Promise<Outcome> {
  const reply = handler ? await send(handler, { hook_event_name: event, ...agentFields(agent) }, found) : silence;
  const ok = reply.context.startsWith(announcement);
  const expected = 'the announcement';
  return {
    handler: label,
    call: event,
    agent,
    expected,
    got: ok ? expected : 'none',
    ok,
    reason: headline(reply),
    origin: undefined,
  };
}

const agentFields = (agent: string | undefined): Record<string, string> =>
  agent ? { agent_type: agent, agent_id: 'self-test' } : {};
const headline = ({ reason }: Reply): string => excerpt(reason.split('\n')[0] ?? '', 300);

function callOf(example: Example, { root, home }: Site): Exclude<Example, string> {
  const call = typeof example === 'string' ? { tool: 'Bash', input: { command: example } } : example;
  return JSON.parse(JSON.stringify(call), (_key, value: unknown) =>
    typeof value === 'string'
      ? value.replace(/\{(project|home)\}/g, (slot) => (slot === '{home}' ? home : root))
      : value,
  );
}

function satisfies(reply: Reply, { expect, rule, origin }: Probe): boolean {
  const decider = /^(?:Denied by|Allowed by|hookrail) ([\w-]+\/[^\s:]+)/.exec(reply.reason)?.[1];
  const isStop = strength(reply.decision) >= strength('ask');
  // The user's own rules may overrule an example, but not a case that they wrote themselves.
  if (!origin && (reply.isRewritten || (isStop && /^(custom|protect)\//.test(decider ?? '')))) return true;
  if (isStop && (rule ? decider !== rule : /^hookrail\/error/.test(decider ?? 'hookrail/error'))) return false;
  if (expect === 'stop') return isStop;
  return reply.decision === expect || (expect === 'pass' && reply.decision === 'allow');
}

/** One finding for each of the user's cases that failed, and one for each broken handler. */
export function wrongAnswers(outcomes: Outcome[], site: Site): Finding[] {
  const describe = ({ call, agent, expected, got, reason }: Outcome): string =>
    `${call}${agent ? ` (as ${agent})` : ''}: expected ${expected}, got ${got}${reason ? ` (${reason})` : ''}.`;
  const failed = outcomes.filter(({ ok }) => !ok);
  const builtIn = failed.filter(({ origin }) => !origin);
  return [
    ...builtIn.flatMap((outcome) => {
      const all = builtIn.filter(({ handler }) => handler === outcome.handler);
      const message = `The handler in ${outcome.handler} got ${all.length} of its calls wrong. First: ${describe(outcome)}`;
      return outcome === all[0] ? [problem('wrong-verdict', message, repair(site))] : [];
    }),
    ...failed.flatMap((outcome) =>
      outcome.origin
        ? [
            problem(
              'case-failed',
              `${outcome.origin}: ${describe(outcome)}`,
              `To see why: ${hookrailCommand(site)} explain COMMAND`,
            ),
          ]
        : [],
    ),
  ];
}
