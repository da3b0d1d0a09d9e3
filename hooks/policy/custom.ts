import type { Config, Context, CustomRule } from '../config/schema.ts';
import type { Call } from '../model/call.ts';
import type { Fact } from '../model/facts.ts';
import { isKnown } from '../model/holes.ts';
import { type Finding, partOf } from '../model/verdict.ts';
import { matchesCommand, wordsOf } from './command-match.ts';
import { matchesPath, touches } from './path-patterns.ts';

function firstMatch(rule: CustomRule, facts: Fact[], around: Context): Fact | undefined {
  const { command, path = '' } = rule;
  return facts.find((fact) =>
    command
      ? fact.kind === 'run' && matchesCommand(fact, command, 'loosely')
      : fact.kind === 'file' && fact.access !== 'list' && touches(fact, path, around),
  );
}

export function customFindings(facts: Fact[], around: Context): Finding[] {
  return (around.config.custom ?? []).flatMap((rule) => {
    const { decision } = rule;
    if (decision !== 'deny' && decision !== 'ask' && decision !== 'defer') return [];
    const fact = firstMatch(rule, facts, around);
    if (!fact) return [];
    return {
      rule: `custom/${rule.id}`,
      decision,
      part: partOf(fact),
      consequence: rule.reason ?? 'This project has a rule about it.',
      instead: 'Do not try another way. Tell the user what you needed.',
    };
  });
}

export function contextFor(facts: Fact[], around: Context): string | undefined {
  const rules = around.config.custom?.filter((rule) => rule.decision === 'context' && firstMatch(rule, facts, around));
  return rules?.map((rule) => rule.reason).join('\n') || undefined;
}

/** The id of an `allow` rule, if such rules cover every command typed and all that the shell or tool does itself. */
export function allowingRule(facts: Fact[], around: Context): string | undefined {
  const rules = around.config.custom?.filter((rule) => rule.decision === 'allow') ?? [];
  if (rules.length === 0) return undefined;
  const covering = facts
    .filter((fact) => !fact.command)
    .map((fact) =>
      rules.find(({ command, path = '' }) =>
        command
          ? fact.kind === 'run' && fact.words.every(isKnown) && matchesCommand(fact, command, 'exactly')
          : fact.kind === 'file' && fact.access !== 'list' && matchesPath(fact.real ?? fact.path, path, around),
      ),
    );
  return covering[0] && covering.every(Boolean) ? `custom/${covering[0].id}` : undefined;
}

/** The tool's input with each `rewrite` rule applied to the commands the agent typed, if any applies. */
export function rewritten(call: Call, facts: Fact[], config: Config): Record<string, unknown> | undefined {
  const text = call.input.command;
  const rules = config.custom?.filter((rule) => rule.decision === 'rewrite') ?? [];
  if (typeof text !== 'string' || rules.length === 0) return undefined;
  const edits = new Map<number, { end: number; to: string }>();
  for (const { command = '', to = '' } of rules) {
    const words = wordsOf(command);
    for (const fact of facts) {
      const spans = (fact.kind === 'run' && !fact.command && fact.spans?.slice(0, words.length)) || [];
      const [first, last] = [spans[0], spans[words.length - 1]];
      if (!first || !last || edits.has(first.pos) || text.startsWith(`${to} `, first.pos)) continue;
      if (wordsOf(text.slice(first.pos, last.end)).join(' ') === words.join(' '))
        edits.set(first.pos, { end: last.end, to });
    }
  }
  const command = [...edits]
    .sort(([left], [right]) => right - left)
    .reduce((result, [start, { end, to }]) => result.slice(0, start) + to + result.slice(end), text);
  return command === text ? undefined : { ...call.input, command };
}
