import { doubt, noteFile, type Session } from './session.ts';
import { bare, findTopLevel, type Token } from './tokens.ts';

/** DuckDB reads the files that a query names. */
export function noteDataFiles(session: Session, tokens: Token[]): void {
  for (const [index, token] of tokens.entries()) {
    const isReader = /^(?:read_|sniff_)/.test(token.text) && bare(tokens[index + 1]) === '(';
    if (!isReader && !/^(?:from|join|summarize|describe)$/.test(bare(token))) continue;
    const source = isReader ? firstArgument(tokens, index + 2) : tokens.slice(index + 1, index + 2);
    const isComputed = isReader && source.some((each) => /[^[,]/.test(bare(each)));
    if (isComputed) doubt(session, `The file that ${token.text} reads cannot be determined.`);
    for (const { text } of source.filter(mayBePath)) noteFile(session, 'mention', text);
  }
}

/** The other engines have a function that gives a file's text. */
export function noteFileFunctions(session: Session, tokens: Token[]): void {
  for (const [index, token] of tokens.entries()) {
    if (bare(token) !== '(' || !/^(?:readfile|fsdir|load_file|pg_read_(?:binary_)?file)$/.test(bare(tokens[index - 1])))
      continue;
    if (tokens[index + 1]?.type === 'string') noteFile(session, 'mention', tokens[index + 1]?.text);
  }
}

const mayBePath = ({ type, text }: Token): boolean => type === 'string' || (type === 'name' && /[./*]/.test(text));

function firstArgument(tokens: Token[], start: number): Token[] {
  const isList = bare(tokens[start]) === '[';
  return tokens.slice(start, findTopLevel(tokens, start, isList ? ']' : ','));
}
