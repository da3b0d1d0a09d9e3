import type { Token } from './tokens.ts';

/** What a dialect adds to the quotes, words and numbers that all of them share. */
export interface Lexis {
  /** The quotes inside which a backslash escapes. */
  escapingQuotes: string;
  doubleQuoted: 'name' | 'string';
  /** Where a comment that starts here ends, or a token if it is more than a comment. */
  commentAt(text: string, start: number): number | Token | undefined;
  ownTokenAt(text: string, start: number): Token | undefined;
}

export const unclosed = 'A quote or comment is not closed';

const number = /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/iy;
const dollarTag = /\$(?:[A-Za-z_\u0080-\uffff][\w\u0080-\uffff]*)?\$/y;

export function matchAt(pattern: RegExp, text: string, index: number): string | undefined {
  pattern.lastIndex = index;
  return pattern.exec(text)?.[0];
}

export function restOfLine(text: string, start: number): string {
  return matchAt(/[^\n]*/y, text, start) ?? '';
}

export function unsure(why: string, start: number, end: number): Token {
  return { type: 'unsure', text: why, start, end };
}

export function numberAt(text: string, start: number): string | undefined {
  return matchAt(number, text, start);
}

export function lineCommentAt(text: string, start: number, mark = '--'): number | undefined {
  return text.startsWith(mark, start) ? start + restOfLine(text, start).length : undefined;
}

export function blockCommentAt(text: string, start: number, nesting: 'nested' | 'flat'): number | Token | undefined {
  if (!text.startsWith('/*', start)) return undefined;
  const marks = nesting === 'nested' ? /\/\*|\*\//g : /\*\//g;
  marks.lastIndex = start + 2;
  for (let depth = 1; depth > 0; ) {
    const mark = marks.exec(text)?.[0];
    if (!mark) return unsure(unclosed, start, text.length);
    depth += mark === '/*' ? 1 : -1;
  }
  return marks.lastIndex;
}

/** Text in the quotes that open at `opening`. A prefix, as in `E'…'`, stands between `start` and there. */
export function quoted(text: string, start: number, opening: number, type: Token['type'], escapes: boolean): Token {
  const quote = text[opening] === '[' ? ']' : (text[opening] ?? '');
  for (let index = opening + 1; index < text.length; index++) {
    if (escapes && text[index] === '\\') index++;
    else if (text[index] === quote && text[++index] !== quote) {
      return { type, text: text.slice(opening + 1, index - 1).replaceAll(quote + quote, quote), start, end: index };
    }
  }
  return unsure(unclosed, start, text.length);
}

/** Text between two marks, in which nothing escapes. */
export function enclosed(text: string, start: number, opening: string, closing: string, type: Token['type']): Token {
  const end = text.indexOf(closing, start + opening.length);
  if (end < 0) return unsure(unclosed, start, text.length);
  return { type, text: text.slice(start + opening.length, end), start, end: end + closing.length };
}

export function dollarQuotedAt(text: string, start: number): Token | undefined {
  const tag = text[start] === '$' ? matchAt(dollarTag, text, start) : undefined;
  return tag ? enclosed(text, start, tag, tag, 'string') : undefined;
}
