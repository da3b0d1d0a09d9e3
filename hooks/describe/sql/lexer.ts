import type { Engine } from '../../model/engines.ts';
import { checkLimit } from '../../model/limits.ts';

export interface Token {
  /** `name` is a quoted identifier. `unsure` is text that engines, versions or a client and its server read differently. */
  type: 'word' | 'name' | 'string' | 'number' | 'symbol' | 'unsure';
  /** A word in lower case, the inside of quotes, or why we are unsure. */
  text: string;
  start: number;
  end: number;
}

export interface Dialect {
  engine: Engine;
  /** The quotes inside which a backslash escapes. It depends on server settings, so each is tried. */
  escapingQuotes: string;
}

const otherEscapings: Record<Engine, string[]> = {
  postgres: ['', "'"],
  mysql: [`'"`, '', "'"],
  sqlite: [''],
  duckdb: [''],
};

/** Every way the engine could read the text, its default first. */
export function dialectsFor(engine: Engine, text: string): Dialect[] {
  const escapings = text.includes('\\') ? otherEscapings[engine] : otherEscapings[engine].slice(0, 1);
  return escapings.map((escapingQuotes) => ({ engine, escapingQuotes }));
}

export const unclosed = 'A quote or comment is not closed';

const space = /[ \t\n\r\f\v]+/y;
const word = /[A-Za-z_\u0080-\uffff][\w$\u0080-\uffff]*/y;
const number = /(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/iy;
const dollarTag = /\$(?:[A-Za-z_\u0080-\uffff][\w\u0080-\uffff]*)?\$/y;
const tclVariable = /[$@:#][\w$:\u0080-\uffff]+\(/y;
const continuation = /[ \t\f\v]*(?:--[^\n\r]*)?[\n\r](?:[ \t\n\r\f\v]|--[^\n\r]*[\n\r])*'/y;
const operator = /::|:=|<=>|<>|!=|<=|>=|==|\|\||&&/y;
const oddSpace = /[\u00a0\u2000-\u200f\u202f\u205f\u2060\u3000\ufeff]/;

export function matchAt(pattern: RegExp, text: string, index: number): string | undefined {
  pattern.lastIndex = index;
  return pattern.exec(text)?.[0];
}

/** The first token at or after an index. This is the only code that knows quotes and comments. */
export function tokenAt(text: string, from: number, dialect: Dialect): Token | undefined {
  let start = from;
  for (;;) {
    if (text.charCodeAt(start) <= 32) start += matchAt(space, text, start)?.length ?? 0;
    if (start >= text.length) return undefined;
    const comment = commentAt(text, start, dialect.engine);
    if (typeof comment !== 'number') return comment ?? plainToken(text, start, dialect);
    start = comment;
  }
}

export function collect(tokens: Token[], token: Token): void {
  checkLimit('tokens in one SQL statement', tokens.push(token));
}

export function tokensOf(text: string, dialect: Dialect): Token[] {
  const tokens: Token[] = [];
  for (let token = tokenAt(text, 0, dialect); token; token = tokenAt(text, token.end, dialect)) collect(tokens, token);
  return tokens;
}

function unsure(text: string, start: number, end: number): Token {
  return { type: 'unsure', text, start, end };
}

/** Where a comment that starts here ends, or a token if it is more than a comment. */
function commentAt(text: string, start: number, engine: Engine): number | Token | undefined {
  const first = text[start];
  const isPostgresLike = engine === 'postgres' || engine === 'duckdb';
  if (first === '#' ? engine === 'mysql' : first === '-' && text[start + 1] === '-') {
    if (engine === 'mysql' && first === '-') {
      const next = text[start + 2] ?? ' ';
      if (next > ' ' && next !== '\x7f') return undefined;
      if (!/[ \t\r\n]/.test(next)) return unsure('A control character follows --', start, start + 3);
    }
    return start + (matchAt(isPostgresLike ? /[^\n\r]*/y : /[^\n]*/y, text, start)?.length ?? 0);
  }
  if (first !== '/' || text[start + 1] !== '*') return undefined;
  const executable = engine === 'mysql' ? matchAt(/\/\*M?!\d*/y, text, start) : undefined;
  if (executable) return unsure('MySQL runs what is inside a /*! comment', start, start + executable.length);
  const marks = isPostgresLike ? /\/\*|\*\//g : /\*\//g;
  marks.lastIndex = start + 2;
  for (let depth = 1; depth > 0; ) {
    const mark = marks.exec(text)?.[0];
    if (!mark) return unsure(unclosed, start, text.length);
    depth += mark === '/*' ? 1 : -1;
  }
  const end = marks.lastIndex;
  // The mysql client reads a hint as code, and skips a nested opening that the server does not.
  const isOddHint = engine === 'mysql' && /^\+.*(?:['"`;\\#]|--|set_var)|\/\*/is.test(text.slice(start + 2, end - 1));
  return isOddHint ? unsure('The client and the server read this comment differently', start, end) : end;
}

function plainToken(text: string, start: number, dialect: Dialect): Token {
  const { engine } = dialect;
  const first = text[start] ?? '';
  const isPostgresLike = engine === 'postgres' || engine === 'duckdb';
  const token = (type: Token['type'], found: string): Token => ({
    type,
    text: found,
    start,
    end: start + found.length,
  });
  if (first === "'" || first === '"') {
    const type = first === "'" || engine === 'mysql' ? 'string' : 'name';
    return quoted(text, start, start, type, dialect.escapingQuotes.includes(first));
  }
  if (first === '`' && engine !== 'postgres') {
    const name = quoted(text, start, start, 'name', false);
    const isOdd = engine === 'duckdb' || (engine === 'mysql' && name.text.includes('\\'));
    return isOdd ? unsure('Versions differ on this backtick name', start, name.end) : name;
  }
  if (first === '[' && engine === 'sqlite') return enclosed(text, start, '[', ']', 'name');
  const tag = first === '$' && isPostgresLike ? matchAt(dollarTag, text, start) : undefined;
  if (engine === 'mysql' && first === '$' && matchAt(dollarTag, text, start))
    return unsure('Only newer MySQL reads dollar quotes', start, start + 1);
  if (tag) return enclosed(text, start, tag, tag, 'string');
  if (engine === 'sqlite' && matchAt(tclVariable, text, start))
    return unsure('SQLite reads this as a Tcl variable', start, start + 1);
  const name = matchAt(word, text, start);
  if (!name) {
    const digits = matchAt(number, text, start);
    const junk = digits && engine === 'postgres' ? matchAt(/e-(?=-)/iy, text, start + digits.length) : undefined;
    if (junk)
      return unsure(
        'psql versions differ on whether a comment follows this number',
        start,
        start + `${digits}${junk}`.length,
      );
    return digits ? token('number', digits) : token('symbol', matchAt(operator, text, start) ?? first);
  }
  const end = start + name.length;
  if (isPostgresLike && text[end] === "'" && /^e$/i.test(name)) {
    const string = quoted(text, start, end, 'string', true);
    return matchAt(continuation, text, string.end)
      ? unsure('An E string continues on the next line', start, string.end)
      : string;
  }
  if (isPostgresLike && /^u$/i.test(name) && text.startsWith('&"', end))
    return unsure('A U& name can spell any name', start, end + 1);
  // Bit strings and U& strings never take backslash escapes.
  const prefix = engine === 'postgres' ? matchAt(/(?:[bx]|u&)(?=')/iy, text, start) : undefined;
  if (prefix) return quoted(text, start, start + prefix.length, 'string', false);
  if (oddSpace.test(name))
    return unsure('It holds a Unicode space outside quotes', start, start + name.search(oddSpace) + 1);
  return { type: 'word', text: name.toLowerCase(), start, end };
}

function quoted(text: string, start: number, opening: number, type: Token['type'], escapes: boolean): Token {
  const quote = text[opening] ?? '';
  for (let index = opening + 1; index < text.length; index++) {
    if (escapes && text[index] === '\\') index++;
    else if (text[index] === quote && text[++index] !== quote) {
      return { type, text: text.slice(opening + 1, index - 1).replaceAll(quote + quote, quote), start, end: index };
    }
  }
  return unsure(unclosed, start, text.length);
}

function enclosed(text: string, start: number, opening: string, closing: string, type: Token['type']): Token {
  const end = text.indexOf(closing, start + opening.length);
  if (end < 0) return unsure(unclosed, start, text.length);
  return { type, text: text.slice(start + opening.length, end), start, end: end + closing.length };
}
