import type { Token } from './lexer.ts';

export interface WordSet {
  has(word: string): boolean;
}

/** Searches the text, which for the few look-ups of one call is faster than building a set. */
export function wordSet(words: string): WordSet {
  const padded = ` ${words.replaceAll('\n', ' ')} `;
  return { has: (word) => word !== '' && !word.includes(' ') && padded.includes(` ${word} `) };
}

/** A keyword or symbol as text. Anything quoted is empty, so that it never passes for one. */
export function bare(token: Token | undefined): string {
  return token?.type === 'word' || token?.type === 'symbol' ? token.text : '';
}

export function isIdentifier(token: Token | undefined): boolean {
  return token?.type === 'word' || token?.type === 'name';
}

/** The start of a statement as text to match. A string is `'`, and a quoted name `"`. */
export function outline(tokens: Token[], length = 40): string {
  const shown = tokens
    .slice(0, length)
    .map((token) => (token.type === 'string' ? "'" : token.type === 'name' ? '"' : token.text));
  return shown.join(' ');
}

/** For each bracket, the index of its partner. Undefined if they do not balance. */
export function pairBrackets(tokens: Token[]): Map<number, number> | undefined {
  const partners = new Map<number, number>();
  const open: number[] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.type !== 'symbol') continue;
    if (token.text === '(' || token.text === '[') open.push(index);
    if (token.text !== ')' && token.text !== ']') continue;
    const start = open.pop();
    if (start === undefined) return undefined;
    partners.set(start, index).set(index, start);
  }
  return open.length === 0 ? partners : undefined;
}

/** The index of the first of these words outside brackets, or of where the enclosing bracket or statement ends. */
export function findTopLevel(tokens: Token[], from: number, ...words: string[]): number {
  let depth = 0;
  for (let index = from; index < tokens.length; index++) {
    const text = bare(tokens[index]);
    if (depth === 0 && words.includes(text)) return index;
    if (text === '(') depth++;
    else if (text === ')' && --depth < 0) return index;
  }
  return tokens.length;
}
