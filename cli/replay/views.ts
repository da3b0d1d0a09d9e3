import { strength, type Verdict } from '../../hooks/model/verdict.ts';
import { counted } from '../../hooks/model/wording.ts';
import { commandOf } from '../../hooks/report/audit.ts';
import { excerpt } from '../../hooks/report/message.ts';
import { printable } from '../../hooks/report/redact.ts';
import type { PastCall } from './past-calls.ts';

/** Turns verdicts into text as they come, and may add something at the end. */
export interface View {
  add(call: PastCall, verdict: Verdict): string;
  end(): string;
}

interface Stops {
  decision: string;
  rule: string;
  count: number;
  /** The latest few, by what they say. */
  examples: Map<string, string>;
}

const mostExamples = 3;
/** The guard stops these only when git shows that something would be lost. */
const askingGit = ['git/discard', 'git/drop-saved'];

const isStopped = ({ decision }: Verdict): boolean => strength(decision) >= strength('ask');

export function jsonLines(): View {
  return {
    add(call, verdict) {
      if (!isStopped(verdict)) return '';
      const { id, tool, session, transcript, time: ts = null, agent = null } = call;
      const { decision, rule, reason } = verdict;
      const line = { id, decision, rule, tool, cmd: commandOf(call, verdict), reason, ts, session, agent, transcript };
      return `${printable(JSON.stringify(line))}\n`;
    },
    end: () => '',
  };
}

/** The part of the call that the verdict's first line names. */
function partStopped(call: PastCall, verdict: Verdict): string {
  const [heading = ''] = (verdict.reason ?? '').split('\n');
  const part = heading.slice(heading.indexOf(`${verdict.rule}: `) + `${verdict.rule}: `.length);
  return excerpt(part || `${call.tool} ${commandOf(call, verdict)}`, 120);
}

function sections(stops: Stops[]): string[] {
  const totals = stops.map(
    ({ count, decision, rule }) => `${String(count).padStart(7)}  ${decision.padEnd(5)} ${rule}`,
  );
  const examples = stops.map(({ rule, examples }) => [rule, ...examples.values()].map(printable).join('\n  '));
  const unsure = askingGit.filter((id) => stops.some(({ rule }) => rule === id));
  return [
    totals.map(printable).join('\n'),
    unsure.length > 0
      ? `At most, for ${unsure.join(' and ')}: a call passes when git shows that it loses nothing.`
      : '',
    ...examples,
  ];
}

export function summary(): View {
  const byRule = new Map<string, Stops>();
  const [sessions, interrupted] = [new Set<string>(), new Set<string>()];
  let [calls, stopped] = [0, 0];
  return {
    add(call, verdict) {
      calls++;
      sessions.add(call.session);
      if (!isStopped(verdict)) return '';
      stopped++;
      interrupted.add(call.session);
      const { decision, rule = '' } = verdict;
      const stops = byRule.get(decision + rule) ?? { decision, rule, count: 0, examples: new Map() };
      byRule.set(decision + rule, stops);
      stops.count++;
      const part = partStopped(call, verdict);
      const lead = [call.time?.slice(0, 10), call.agent].filter(Boolean);
      stops.examples = new Map([...stops.examples.set(part, [...lead, part].join('  '))].slice(-mostExamples));
      return '';
    },
    end() {
      const whole = `${counted(calls, 'call')}, in ${stopped > 0 ? `${interrupted.size} of ` : ''}`;
      const result = `hookrail would have stopped ${stopped || 'none'} of ${whole}${counted(sessions.size, 'session')}.`;
      const stops = [...byRule.values()].sort((left, right) => right.count - left.count);
      return `${[result, ...sections(stops)].filter(Boolean).join('\n\n')}\n`;
    },
  };
}
