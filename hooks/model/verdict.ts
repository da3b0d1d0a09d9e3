import type { Fact } from './facts.ts';
import type { Target } from './saves.ts';

export type Decision = 'pass' | 'allow' | 'ask' | 'defer' | 'deny';

/** Orders decisions. Whatever stops nothing, such as `off`, is below them all. */
export function strength(decision: string): number {
  return ['allow', 'ask', 'defer', 'deny'].indexOf(decision);
}

export interface Finding {
  rule: string;
  decision: 'deny' | 'defer' | 'ask';
  /** The offending part of the call. */
  part: string;
  /** One line, or a linter's lines. */
  consequence: string | string[];
  instead: string;
}

export interface Verdict {
  decision: Decision;
  rule?: string;
  /** Claude reads the reason for a denial; the user reads the reason for a question. */
  reason?: string;
  /** Text for Claude from custom rules. */
  context?: string;
  /** The command after the config's `rewrite` rules. */
  rewritten?: string;
  /** What is to run: that command, with any flags that hold an analyst's client. */
  updatedInput?: Record<string, unknown>;
  /** What to save before the call runs. */
  save?: Target[];
  /** The id of that save, once it is made. */
  saved?: string;
  /** Puts `mark` in place of the project's known secrets, in text that is to be kept. */
  withoutKnown?(text: string, mark: string): string;
  facts: Fact[];
}

export function partOf(fact: Fact): string {
  return fact.kind === 'sql' ? fact.statement : (fact.source ?? '');
}
