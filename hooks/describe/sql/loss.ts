import { checkLimit } from '../../model/limits.ts';
import type { SqlFact } from '../../model/sql-facts.ts';
import { type Token, tokensOf } from './lexer.ts';
import type { Session } from './session.ts';
import { runServerText, runStatement, startsChange } from './statement.ts';
import { bare, findTopLevel, isIdentifier, outline } from './tokens.ts';
import { limitsRows } from './where-clause.ts';

type Loss = Exclude<SqlFact['effect'], 'read' | 'write'>;

/** How a write loses data wholesale, if it does. */
export function lossOf(session: Session, tokens: Token[]): Loss | undefined {
  const shape = outline(tokens);
  if (isInRoutineBody(session, tokens, shape)) return undefined;
  const temporary = /^create (?:or replace )?(?:local |global )?temp(?:orary)? table (?:if not exists )?(\w+)/.exec(
    shape,
  )?.[1];
  if (temporary) session.temporary.add(temporary);
  const target =
    /^(?:drop table(?: if exists)?|truncate(?: table)?|delete from|update) (\w+)(?:$| set | cascade$)/.exec(shape)?.[1];
  if (target && session.temporary.has(target)) return undefined;
  if (/^drop (?:table|schema|database|owned)\b/.test(shape)) return 'drop';
  if (/^truncate\b/.test(shape)) return 'truncate';
  if (/^(?:explain|describe|desc)\b/.test(shape) && !/ analy[sz]e (?!false|off)/.test(shape)) return undefined;
  if (/^(?:create|alter|grant|revoke|comment|merge)\b/.test(shape)) return undefined;
  const leads = /^(?:explain|analyze|prepare|set statement)\b/.test(shape)
    ? findTopLevel(tokens, 1, 'update', 'delete')
    : 0;
  const losses = tokens.flatMap((token, index) => {
    const isChange = (index === leads || startsChange(tokens, index)) && /^(?:update|delete)$/.test(bare(token));
    return isChange && !isLimited(session, tokens, index) ? [token.text] : [];
  });
  return losses.includes('delete') ? 'delete-all' : losses.length > 0 ? 'update-all' : undefined;
}

/** Counts BEGIN and END across the statements of a CREATE TRIGGER, FUNCTION or PROCEDURE. */
function isInRoutineBody(session: Session, tokens: Token[], shape: string): boolean {
  if (
    session.bodyDepth === 0 &&
    !/^create (?:(?!table |view |index )\S+ ){0,9}(?:trigger|function|procedure|event) /.test(shape)
  )
    return false;
  const wasInside = session.bodyDepth > 0;
  for (const [index, token] of tokens.entries()) {
    const [before, text, next] = [bare(tokens[index - 1]), bare(token), bare(tokens[index + 1])];
    if ((text === 'begin' && before !== '.') || (text === 'case' && before !== 'end')) session.bodyDepth++;
    if (text === 'end' && !/^(?:if|loop|while|repeat|for)$/.test(next))
      session.bodyDepth = Math.max(0, session.bodyDepth - 1);
  }
  return wasInside;
}

function isLimited(session: Session, tokens: Token[], start: number): boolean {
  const end = findTopLevel(tokens, start + 1, 'returning');
  const own = tokens.slice(start, end);
  const where = findTopLevel(own, 1, 'where');
  const has = (word: string): boolean => findTopLevel(own, 1, word) < own.length;
  if (has('limit') || (has('join') && has('on') && !has('left') && session.dialect.engine === 'mysql')) return true;
  if (where === own.length) return false;
  const table = own.find((token, index) => index > 0 && isIdentifier(token) && !/^(?:from|only)$/.test(bare(token)));
  return limitsRows(own.slice(where + 1, findTopLevel(own, where, 'order')), table?.text ?? '', session);
}

/** Follows SQL that a statement holds as text: a DO block, EXECUTE, or PREPARE … FROM. */
export function runsText(session: Session, tokens: Token[]): void {
  const head = bare(tokens[0]);
  if (head === 'execute' || head === 'prepare') runGenerated(session, tokens);
  if (head !== 'do') return;
  checkLimit('levels of nesting', session.including.push('DO'));
  for (const body of tokens.filter((token) => token.type === 'string')) {
    let statement: Token[] = [];
    for (const token of tokensOf(body.text, session.dialect)) {
      const isBoundary =
        /^(?:;|begin|loop|then|else)$/.test(bare(token)) &&
        (token.text === ';' || !/^(?:update|delete)$/.test(bare(statement[0])));
      if (isBoundary) runStatement(session, statement, body.text);
      if (isBoundary) statement = [];
      else statement.push(token);
    }
  }
  session.including.pop();
}

/** The statement that a query builds from its strings, as for EXECUTE or `\gexec`. What it joins in is taken for a name. */
export function generatedText(tokens: Token[]): string {
  const strings = tokens.filter((token) => token.type === 'string').map((token) => token.text.replace(/%[IsL]/g, 'x'));
  const first = strings.findIndex((text) => /^\s*(?:drop|truncate|delete|update)\s/i.test(text));
  return first < 0
    ? ''
    : strings
        .slice(first, first + 3)
        .join(' x ')
        .replace(/" x "/g, 'x');
}

export function runGenerated(session: Session, tokens: Token[]): void {
  runServerText(session, generatedText(tokens));
}
