import type { Effect, Lazy, Output } from '../../model/effects.ts';
import type { FileWrite } from '../../model/file-facts.ts';
import { isKnown } from '../../model/holes.ts';
import { affordable, contentsOf, isWritten } from './disk.ts';
import type { Frame } from './frame.ts';

/** What a file holds once text has gone into it. */
interface Filling {
  /** For later commands. */
  whole: Lazy;
  /** For a guard, which also knows a file that the shell does not read: a secret or missing one. */
  content: FileWrite['content'];
  added: Lazy;
}

/** Call it before the write is recorded. */
export function filling(frame: Frame, path: string, { text, appends }: Pick<Output, 'text' | 'appends'>): Filling {
  const { facts } = frame.shell;
  const earlier = appends ? contentsOf(frame, path) : () => '';
  const whole = (): string => earlier() + text();
  const extendsDisk = appends && !isWritten(frame, path);
  // The call is described by then, and what a guard asks adds no doubt to it.
  const quietly = (asked: Lazy): string => {
    const count = facts.length;
    const answer = affordable(asked);
    facts.length = count;
    return answer;
  };
  return {
    whole,
    added: () => quietly(text),
    content(before = '') {
      const known = quietly(extendsDisk ? text : whole);
      return isKnown(known) ? (extendsDisk ? before : '') + known : undefined;
    },
  };
}

/** A program's effects, with each write told the text that follows it, and each such text made whole. */
export function withFillings(frame: Frame, effects: Effect[]): Effect[] {
  const filled = [...effects];
  const writes = new Map<string, [index: number, fact: FileWrite]>();
  for (const [index, effect] of effects.entries()) {
    if (effect.kind === 'file' && effect.access === 'write') writes.set(effect.path, [index, effect]);
    // What a link holds can change under another name.
    if (effect.kind === 'link') writes.delete(effect.path);
    if (effect.kind !== 'output' || !effect.path) continue;
    const { whole, ...told } = filling(frame, effect.path, effect);
    filled[index] = { ...effect, text: whole };
    const write = writes.get(effect.path);
    if (write && write[1].existing !== 'kept') filled[write[0]] = { ...write[1], ...told };
  }
  return filled;
}
