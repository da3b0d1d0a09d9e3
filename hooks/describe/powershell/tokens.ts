import { checkLimit } from '../../model/limits.ts';

export interface Token {
  /** `word` and `string` are made of `text`, variables and groups. A `member` may have a group of arguments. */
  kind: 'word' | 'string' | 'text' | 'variable' | 'group' | 'member' | 'type' | 'operator';
  /** A name, a group's opening bracket, or what was typed. */
  text: string;
  inner: Token[];
  pos: number;
  end: number;
}

interface Cursor {
  text: string;
  at: number;
  depth: number;
}

const blanks = /(?:[^\S\n]|`\r?\n|<#[\s\S]*?(?:#>|$)|#.*)*/y;
const operator = /[\d*]?>>?(?:&\d)?|&&|\|\||[;|\n&,]/y;
const variable = /\$(?:\{[^}]*\}|\w+(?::\w+)?|\?)/y;
const escapes = new Map(Object.entries({ n: '\n', r: '\r', t: '\t', '\n': '' }));

function take(cursor: Cursor, pattern: RegExp): string | undefined {
  pattern.lastIndex = cursor.at;
  const text = pattern.exec(cursor.text)?.[0];
  cursor.at += text?.length ?? 0;
  return text;
}

/** Reads a token if the pattern is next. */
function read(cursor: Cursor, kind: Token['kind'], start: RegExp, rest?: (text: string) => Token[]): Token | undefined {
  const pos = cursor.at;
  const text = take(cursor, start);
  return text === undefined ? undefined : { kind, text, inner: rest?.(text) ?? [], pos, end: cursor.at };
}

function literal(text: string): Token {
  return { kind: 'text', text, inner: [], pos: 0, end: 0 };
}

function group(cursor: Cursor, opening: RegExp): Token | undefined {
  return read(cursor, 'group', opening, () => {
    checkLimit('levels of nesting', ++cursor.depth);
    const inner = tokensFrom(cursor);
    cursor.depth--;
    take(cursor, /[)}]/y);
    return inner;
  });
}

/** Text with variables, `$( )` and escapes in it, for as long as `plain` finds more. */
function pieces(cursor: Cursor, plain: () => Token | undefined): Token[] {
  const found: Token[] = [];
  for (;;) {
    const escaped = take(cursor, /`./sy)?.[1];
    const piece = escaped
      ? literal(escapes.get(escaped) ?? escaped)
      : (group(cursor, /\$\(/y) ?? read(cursor, 'variable', variable) ?? read(cursor, 'text', /[$`]/y) ?? plain());
    if (!piece) return found;
    found.push(piece);
  }
}

function string(cursor: Cursor): Token | undefined {
  return read(cursor, 'string', /@['"][^\S\n]*\n|['"]/y, (quote) => {
    const isHere = quote[0] === '@';
    if (quote.includes("'")) {
      const body = take(cursor, isHere ? /[\s\S]*?(?=\n'@|$)/y : /[^']*(?:''[^']*)*/y) ?? '';
      take(cursor, isHere ? /\n'@/y : /'/y);
      return [literal(isHere ? body : body.replaceAll("''", "'"))];
    }
    const doubled = (): Token | undefined => (take(cursor, /""/y) ? literal('"') : undefined);
    const inner = pieces(cursor, () =>
      isHere ? read(cursor, 'text', /[^$`\n]+|\n(?!"@)/y) : (read(cursor, 'text', /[^$`"]+/y) ?? doubled()),
    );
    take(cursor, isHere ? /\n"@/y : /"/y);
    return inner;
  });
}

function member(cursor: Cursor): Token | undefined {
  return read(cursor, 'member', /(?:\??\.|::)\w+|\[(?![a-z])[^\]\n]{0,80}\]/iy, () =>
    [group(cursor, /[({]/y) ?? []].flat(),
  );
}

/** `[Parameter(Mandatory)]` */
function attribute(cursor: Cursor): Token | undefined {
  const token = read(cursor, 'type', /\[\w+(?=\()/y, () => [group(cursor, /\(/y) ?? []].flat());
  if (token) take(cursor, /\]/y);
  return token;
}

function word(cursor: Cursor): Token | undefined {
  const bare = (): Token | undefined => read(cursor, 'text', /[^\s$`'";|&,(){}]+/y) ?? string(cursor);
  return read(cursor, 'word', /(?=[^)}])/y, () => pieces(cursor, bare));
}

/** Up to a closing bracket. */
function tokensFrom(cursor: Cursor): Token[] {
  const tokens: Token[] = [];
  for (;;) {
    const last = tokens.at(-1)?.kind ?? 'operator';
    const hasMembers = last !== 'operator' && last !== 'word';
    const token =
      (hasMembers ? member(cursor) : undefined) ??
      (take(cursor, blanks) === undefined ? undefined : read(cursor, 'operator', operator)) ??
      group(cursor, /[$@]?\(|@?\{/y) ??
      string(cursor) ??
      read(cursor, 'variable', variable) ??
      read(cursor, 'type', /\[[a-z][\w.]*(?:\[\])?\](?![\w.\\/])/iy) ??
      attribute(cursor) ??
      read(cursor, 'word', /\+?=|\+/y, (text) => [literal(text)]) ??
      word(cursor);
    if (!token) return tokens;
    tokens.push(token.kind === 'word' ? { ...token, text: cursor.text.slice(token.pos, token.end) } : token);
  }
}

/** Brackets nest. What is left open, or closed too often, is read as far as it goes. */
export function tokenize(text: string): Token[] {
  // PowerShell takes typographic double quotes and dashes for plain ones.
  const plain = text.replace(/[“”]/g, '"').replace(/(?<=\s)[–—](?=[a-z])/gi, '-');
  const cursor = { text: plain, at: 0, depth: 0 };
  const parts: Token[][] = [];
  for (; cursor.at < text.length; cursor.at++) parts.push(tokensFrom(cursor));
  return parts.flat();
}

/** Whether it is one of these keywords, operators or brackets. */
export function is(token: Token | undefined, ...texts: string[]): boolean {
  return token !== undefined && token.kind !== 'string' && texts.includes(token.text.toLowerCase());
}

export function isBlock(token: Token): boolean {
  return token.kind === 'group' && token.text === '{';
}

export function variableName(token: Token): string {
  return token.text.replace(/^\$\{?(?:script:|global:|local:|using:)?|\}$/gi, '');
}

export function splitAt(tokens: Token[], ...separators: string[]): Token[][] {
  const parts: Token[][] = [[]];
  for (const token of tokens) {
    if (is(token, ...separators)) parts.push([]);
    else parts.at(-1)?.push(token);
  }
  return parts;
}
