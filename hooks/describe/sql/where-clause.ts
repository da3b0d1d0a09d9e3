import { checkLimit } from '../../model/limits.ts';
import type { Session } from './session.ts';
import { bare, findTopLevel, isIdentifier, outline, type Token, wordSet } from './tokens.ts';

const keywords = wordSet('and or not is null true false in like between case when then else end exists');
const synonyms = new Map([
  ['ilike', 'like'],
  ['&&', 'and'],
  ['==', '='],
  ['<=>', '='],
  ['!=', '<>'],
  ['isnull', 'is null'],
  ['notnull', 'is not null'],
]);
const constants = wordSet('interval current_date current_timestamp current_time');
const maxWords = 2000;

/** Whether a WHERE clause can leave any row alone. */
export function limitsRows(clause: Token[], table: string, session: Session): boolean {
  const isOr = (word: string): boolean => word === 'or' || (word === '||' && !!session.dialect.grammar.pipesMeanOr);
  const words = normalised(clause, table).map((word) => (isOr(word) ? 'or' : word));
  const alternatives: string[][] = [[]];
  let depth = 0;
  for (const word of words) {
    depth += Number(word === '(') - Number(word === ')');
    checkLimit('levels of nesting', depth);
    // A clause that is too long for the parser is judged an alternative at a time.
    if (word === 'or' && depth === 0 && words.length > maxWords) alternatives.push([]);
    else alternatives.at(-1)?.push(word);
  }
  return alternatives.every((alternative) => isLimiting(alternative, session));
}

function isLimiting(words: string[], { parts }: Session): boolean {
  const text = words.join(' ');
  // The everyday clause needs no parser, which takes longer to load than all the rest.
  const isEveryday =
    /^(?:(?:c\d+|id) (?:=|<|in \() (?:\d|')|c\d+ [<>]=? (?:\d|'|f\d))/.test(text) &&
    !/\b(?:or|case|is|between|id \))/.test(text);
  if (isEveryday) return true;
  const everyRow = words.length <= maxWords ? parts.where().isAlwaysTrue(text) : undefined;
  return everyRow === undefined ? /\b(?:c\d+|id)\b/.test(text) : !everyRow;
}

/**
 * The clause in the plain SQL that one grammar reads for all dialects. Columns, functions, strings and subqueries
 * become short names, the same name for the same thing. Casts go, and a key column is `id`.
 */
function normalised(clause: Token[], table: string): string[] {
  const names = new Map<string, number>();
  const numbered = (key: string): number => names.get(key) ?? names.set(key, names.size).size - 1;
  const column = (name: string): string => (/^(?:id|rowid|ctid)$/.test(name) ? 'id' : `c${numbered(name)}`);
  const words: string[] = [];
  for (let index = 0; index < clause.length; index++) {
    const token = clause[index] as Token;
    const text = bare(token);
    if (text === '(' && /^(?:select|with)$/.test(bare(clause[index + 1]))) {
      const end = findTopLevel(clause, index + 1);
      const [, selected, from] = /^select (\w+)(?: from (\w+))?$/.exec(outline(clause.slice(index + 1, end), 6)) ?? [];
      if (words.at(-1) === 'exists') words.pop();
      words.push('(', selected && !from ? '1' : column(selected && from === table ? selected : `(${index}`), ')');
      index = end;
    } else if (text === '::') index++;
    else if (token.type === 'string') words.push(/^%+$/.test(token.text) ? "'%'" : `'s${numbered(`'${token.text}`)}'`);
    else if (!isIdentifier(token) || keywords.has(text) || synonyms.has(text))
      words.push(synonyms.get(token.text) ?? token.text);
    else if (bare(clause[index + 1]) === '(') words.push(`f${numbered(`${token.text}()`)}`);
    else if (constants.has(text)) words.push(...(text === 'interval' ? [] : [`f${numbered(text)}`, '(', ')']));
    else if (bare(clause[index + 1]) === '.' && token.text === table) index++;
    else {
      let name = token.text;
      for (; bare(clause[index + 1]) === '.'; index += 2) name += `.${clause[index + 2]?.text}`;
      words.push(column(name));
    }
  }
  // Brackets around the whole clause say nothing, and would count against the depth.
  let wrappers = 0;
  while (words[wrappers] === '(' && words.at(-1 - wrappers) === ')') wrappers++;
  const inner = words.slice(wrappers, words.length - wrappers);
  return inner.includes(')') ? words : inner;
}
