import type { AuditEntry } from '../../hooks/report/audit.ts';
import { printable } from '../../hooks/report/redact.ts';

/** Turns entries into text as they come, and may add something at the end. */
export interface View {
  add(entry: AuditEntry): string;
  end(): string;
}

export function jsonLines(): View {
  return { add: (entry) => `${printable(JSON.stringify(entry))}\n`, end: () => '' };
}

function answerOf(approved: boolean | undefined): string | undefined {
  if (approved === undefined) return undefined;
  return approved ? 'approved' : 'not approved';
}

export function timeline(): View {
  let [minute, day, clock] = ['', '', ''];
  return {
    add({ ts, decision, agent, tool, cmd, rule, save, approved }) {
      let heading = '';
      // Formatting a date costs more than all the rest of a line, so it is done once a minute.
      if (!ts.startsWith(minute) || !minute) {
        const date = new Date(ts);
        [minute, clock] = [ts.slice(0, 17), date.toTimeString().slice(0, 6)];
        if (day !== date.toDateString()) heading = `${day && '\n'}${date.toDateString()}\n`;
        day = date.toDateString();
      }
      const notes = [rule, answerOf(approved), save && `saved: ${save}`]
        .map((note) => (note ? `  [${note}]` : ''))
        .join('');
      const line = `${clock}${ts.slice(17, 19)}  ${decision.padEnd(5)}  ${agent ? `${agent} ` : ''}${tool}  ${cmd}${notes}`;
      return `${heading}${printable(line)}\n`;
    },
    end: () => (day ? '' : 'No calls match.\n'),
  };
}

export function summary(asJson: boolean): View {
  const groups = {
    decisions: new Map<string, number>(),
    answers: new Map<string, number>(),
    rules: new Map<string, number>(),
    agents: new Map<string, number>(),
    tools: new Map<string, number>(),
  };
  const count = (group: Map<string, number>, key: string): unknown => group.set(key, (group.get(key) ?? 0) + 1);
  let [calls, from, to] = [0, '', ''];
  return {
    add({ ts, decision, rule, agent, tool, approved }) {
      calls++;
      [from, to] = [from || ts, ts];
      count(groups.decisions, decision);
      count(groups.agents, agent ?? 'main');
      count(groups.tools, tool);
      if (rule) count(groups.rules, rule);
      const answer = answerOf(approved);
      if (answer) count(groups.answers, answer);
      return '';
    },
    end() {
      const sorted = Object.entries(groups).map(
        ([name, group]) => [name, [...group].sort((left, right) => right[1] - left[1])] as const,
      );
      if (asJson) {
        const totals = Object.fromEntries(sorted.map(([name, rows]) => [name, Object.fromEntries(rows)]));
        return `${printable(JSON.stringify({ calls, from: from || null, to: to || null, ...totals }))}\n`;
      }
      if (calls === 0) return 'No calls match.\n';
      const sections = sorted
        .filter(([, rows]) => rows.length > 0)
        .map(([name, rows]) =>
          [
            `By ${name.slice(0, -1)}`,
            ...rows.map(([key, total]) => `${String(total).padStart(8)}  ${printable(key)}`),
          ].join('\n'),
        );
      const [first, last] = [from, to].map((ts) => new Date(ts).toString().slice(0, 21));
      return `${[`${calls} ${calls === 1 ? 'call' : 'calls'}, ${first} to ${last}`, ...sections].join('\n\n')}\n`;
    },
  };
}
