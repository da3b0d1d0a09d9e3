import { prints } from '../../model/effects.ts';
import type { ProcessFact } from '../../model/facts.ts';
import { computed, every, hole, isKnown, listedIn } from '../../model/holes.ts';
import type { Command } from '../../model/host.ts';
import { hasFlag } from './program.ts';

/** Ids and names, none of which is a flag. A later command that is given them can still be a read. */
export const printsNames = prints(`${hole('inherited')}\n`);

/** The names that a pattern picks processes by: `[n]ode|/usr/bin/python3.*` is `node` and `python3`, and `*` is any. */
export function processNames(pattern: string): string[] {
  if (!isKnown(pattern)) return [];
  return pattern.split(/\\?\|/).map((choice) =>
    choice
      .toLowerCase()
      .replace(/\\[b<>]|[[\]()^$\\]|^[\s.*%]+/g, '')
      .replace(/(?:\.exe)?[\s.*%]*$/, '')
      .replace(/^\S*\bbin\//, '')
      .replace(/\W/g, '_'),
  );
}

/** What a listing of the processes that fit these patterns prints. */
export function listingOf(patterns: string[]): string {
  return patterns.flatMap(processNames).map(every).join('') || computed;
}

export function kills(names: string[]): ProcessFact[] {
  return names.map((name) => ({ kind: 'process', action: 'kill', name }));
}

/** What a search leaves of a listing. The first picks by name, and after a second we no longer know what is left. */
export function searched(text: string, patterns: string[]): string {
  const names = listedIn(text);
  if (names.length === 0) return text;
  return names.includes('') ? listingOf(patterns) : computed;
}

/** The command, with its input as a search for these patterns leaves it. Leaving out a few lines changes nothing. */
export function narrowed(command: Command, patterns: string[]): Command {
  const leavesOut = (): boolean => hasFlag(command, /^-[a-zA-Z]*v|^--invert-match/);
  const stdinIfSmall = (): string =>
    leavesOut() ? command.stdinIfSmall() : searched(command.stdinIfSmall(), patterns);
  return { ...command, stdinIfSmall };
}
