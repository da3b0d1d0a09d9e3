import { computed } from '../../model/holes.ts';
import { checkLimit, limitIn } from '../../model/limits.ts';

/** What goes down a pipeline. It is only worked out if something uses it. */
export type Items = () => string[];

/** Past this many, the values of a word or the rounds of a loop are unknown. */
export const mostAlternatives = 100;

export function constant(items: string[]): Items {
  return () => items;
}

export function all(outputs: Items[]): Items {
  return () => outputs.flatMap((output) => output());
}

/** Text that is too big to read is unknown, not a reason to refuse. */
export function itemsOf(output: Items): string[] {
  try {
    const items = output();
    checkLimit('words from one expansion', items.length);
    return items;
  } catch (error) {
    if (limitIn(error) === 'bytes in an included file') return [computed];
    throw error;
  }
}

/** Each text of the first list followed by each of the next. An empty list adds nothing. */
export function concatenated(lists: string[][]): string[] {
  const join = (texts: string[], ends: string[]): string[] => {
    if (texts.length * ends.length > mostAlternatives) return [computed];
    checkLimit('command bytes', texts.join('').length + ends.join('').length);
    return ends.length > 0 ? texts.flatMap((text) => ends.map((end) => text + end)) : texts;
  };
  return lists.reduce(join, ['']);
}

export function joinPaths(parts: string[][]): string[] {
  return concatenated(parts.flatMap((names, index) => (index > 0 ? [['/'], names] : [names])));
}
