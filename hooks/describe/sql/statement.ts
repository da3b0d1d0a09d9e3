import { files } from '../../model/effects.ts';
import { checkLimit } from '../../model/limits.ts';
import type { SqlFact } from '../../model/sql-facts.ts';
import { doubtfulFunctions } from './functions.ts';
import { collect, type Token, tokenAt, unclosed } from './lexer.ts';
import { lossOf, runsText } from './loss.ts';
import { doubt, type Session, undetermined, withHome } from './session.ts';
import { isHarmlessPragma, isHarmlessSet, isHarmlessTransaction } from './settings.ts';
import { bare, findTopLevel, outline, pairBrackets, wordSet } from './tokens.ts';

/** SQL that the server gets as it is. */
export function runServerText(session: Session, text: string): void {
  let tokens: Token[] = [];
  for (let token = tokenAt(text, 0, session.dialect); token; token = tokenAt(text, token.end, session.dialect)) {
    if (bare(token) !== ';') collect(tokens, token);
    else {
      runStatement(session, tokens, text);
      tokens = [];
    }
  }
  runStatement(session, tokens, text);
}

/** Gives the one verdict on a statement: a read, or what makes it something else. */
export function runStatement(session: Session, all: Token[], text: string): void {
  const odd = all.find((token) => token.type === 'unsure');
  const tokens = odd ? all.filter((token) => token.type !== 'unsure') : all;
  const partners = pairBrackets(tokens);
  const isInvalid = !partners || all.at(-1)?.text === unclosed || tokens.some((token) => bare(token) === '\\');
  if (all.length === 0 || (session.isAlternative && isInvalid)) return;
  const statement = text.slice(all[0]?.start, all.at(-1)?.end);
  if (odd || !partners)
    doubt(
      session,
      `${odd?.text ?? 'Its brackets do not balance'}, so this SQL cannot be checked: ${statement.slice(0, 80)}`,
    );
  if (tokens.length === 0 || bare(tokens[0]) === undetermined) return;
  const fact: SqlFact = { kind: 'sql', effect: 'read', statement };
  fact.cause = causeOf(session, tokens, 0);
  if (fact.cause) fact.effect = lossOf(session, tokens) ?? 'write';
  else if (partners && (bare(tokens[0]) !== 'pragma' || session.dialect.engine === 'duckdb'))
    fact.functions = doubtfulFunctions(tokens, partners, session.dialect.engine);
  session.effects.push(fact);
  if (fact.cause) runsText(session, tokens);
  if (session.dialect.engine === 'duckdb') noteDataFiles(session, tokens);
}

/** DuckDB reads the files that a query names. */
function noteDataFiles(session: Session, tokens: Token[]): void {
  for (const [index, token] of tokens.entries()) {
    const isReader = /^(?:read_|sniff_)/.test(token.text) && bare(tokens[index + 1]) === '(';
    if (!isReader && !/^(?:from|join|summarize|describe)$/.test(bare(token))) continue;
    const isList = bare(tokens[index + 2]) === '[';
    const source = isReader
      ? tokens.slice(index + 2, findTopLevel(tokens, index + 2, isList ? ']' : ','))
      : tokens.slice(index + 1, index + 2);
    const paths = source.filter((each) => each.type === 'string' || each.type === 'name').map((each) => each.text);
    if (isReader && source.some((each) => /[^[,]/.test(bare(each))))
      doubt(session, `The file that ${token.text} reads cannot be determined.`);
    session.effects.push(
      ...files(
        'mention',
        paths.map((path) => withHome(session, path)),
      ),
    );
  }
}

const queries = wordSet('select with values table ( from pivot unpivot pivot_wider pivot_longer');
const explainOptions = /^(?:analy[sz]e|verbose|query|plan|extended|partitions|format|=|json|tree|traditional)$/;

/** Why a statement is not a read, or undefined if it is one. */
function causeOf(session: Session, tokens: Token[], depth: number): string | undefined {
  checkLimit('levels of nesting', depth);
  const { engine } = session.dialect;
  const head = bare(tokens[0]);
  const shape = outline(tokens);
  const from = (index: number): string | undefined => causeOf(session, tokens.slice(index), depth + 1);
  const unless = (isHarmless: boolean, cause: string): string | undefined =>
    isHarmless ? causeInQuery(tokens, engine) : cause;
  if (queries.has(head)) return causeInQuery(tokens, engine);
  switch (head) {
    case 'show':
      return engine === 'duckdb' && tokens.length > 3 ? causeOfSubject(1) : causeInQuery(tokens, engine);
    case 'analyze':
      return engine === 'mysql' && /^analyze (?:format = \w+ )?(?:select|with) /.test(shape)
        ? causeInQuery(tokens, engine)
        : 'ANALYZE writes statistics';
    case 'explain':
    case 'describe':
    case 'desc':
    case 'summarize': {
      let start = /^explain \( (?!select|with|values|table|from|\()/.test(shape) ? findTopLevel(tokens, 2) + 1 : 1;
      while (explainOptions.test(bare(tokens[start])) && start < tokens.length - 1) start++;
      return head === 'explain' && engine !== 'mysql' ? from(start) : causeOfSubject(start);
    }
    case 'set':
    case 'reset': {
      if (!shape.startsWith('set statement '))
        return unless(isHarmlessSet(tokens, engine), 'This setting is not known to be harmless');
      const end = findTopLevel(tokens, 1, 'for');
      return isHarmlessSet(tokens.slice(1, end), engine) ? from(end + 1) : 'This setting is not known to be harmless';
    }
    case 'begin':
    case 'start':
    case 'commit':
    case 'end':
    case 'abort':
    case 'rollback':
      return unless(
        isHarmlessTransaction(tokens) || /^rollback to (?:savepoint )?\S+$/.test(shape),
        'This leaves read-only mode or takes a lock',
      );
    case 'pragma':
      return unless(isHarmlessPragma(tokens, engine), 'This PRAGMA can change the database');
    case 'copy':
      return causeOfCopy(session, tokens);
    case 'attach':
      return causeOfAttach(session, tokens);
    case 'declare':
      return /^declare \S+ (?:\w+ ){0,4}cursor /.test(shape)
        ? from(findTopLevel(tokens, 2, 'for') + 1)
        : 'DECLARE is not a read';
    case 'prepare':
      session.prepared.add(tokens[1]?.text ?? '');
      return engine === 'mysql' ? 'PREPARE can run any SQL' : from(findTopLevel(tokens, 2, 'as') + 1);
    case 'execute':
      return unless(engine !== 'mysql' && session.prepared.has(tokens[1]?.text ?? ''), 'EXECUTE can run any SQL');
    default:
      return unless(
        /^(?:savepoint|release|use|fetch|move|close|deallocate|detach|checksum)(?: (?:[\w",.-]+)){1,8}$/.test(shape) &&
          tokens.length < 10,
        `${(head || 'This').toUpperCase()} is not a read`,
      );
  }

  /** What follows DESCRIBE is a table or a statement. */
  function causeOfSubject(start: number): string | undefined {
    const subject = outline(tokens.slice(start));
    const isTable = /^(?!(?:update|delete|insert|replace|call|execute|for) )\S+(?: \. \S+){0,2}(?: \S+)?$/.test(
      subject,
    );
    const isTableFunction = engine === 'duckdb' && /^(?:tables from |read_\w+ \()/.test(subject);
    return isTable || isTableFunction ? causeInQuery(tokens, engine) : from(start);
  }
}

/** Whether the token at an index begins an INSERT, UPDATE, DELETE or MERGE inside a WITH. */
export function startsChange(tokens: Token[], index: number): boolean {
  if (!/^(?:insert|update|delete|merge|truncate)$/.test(bare(tokens[index]))) return false;
  const [before, next] = [bare(tokens[index - 1]), tokens[index + 1]];
  // A statement can only follow a bracket, or the column name that ends a SEARCH or CYCLE clause.
  const mayStart = before === '(' || before === ')' || /^(?:set|using)$/.test(bare(tokens[index - 2]));
  if (!mayStart || !next || (bare(tokens[index]) !== 'delete' && bare(next) === 'from')) return false;
  return next.type !== 'symbol' || (/^(?:update|delete)$/.test(bare(tokens[index])) && /^[(.{]$/.test(next.text));
}

function causeInQuery(tokens: Token[], engine: string): string | undefined {
  for (const [index, token] of tokens.entries()) {
    if (token.type !== 'word') continue;
    if (startsChange(tokens, index)) return `It holds a nested ${token.text.toUpperCase()}`;
    if (!/^(?:into|for|lock|next|as)$/.test(token.text)) continue;
    const ahead = outline(tokens.slice(index, index + 4));
    const isHarmlessInto =
      engine === 'mysql' ? ahead.startsWith('into @') : engine === 'duckdb' && /^into name \S+ values?$/.test(ahead);
    if (token.text === 'into' && !isHarmlessInto) return 'INTO writes a table or a file';
    if (/^(?:for (?:update|share|no key|key share)|lock in share)\b/.test(ahead)) return 'It locks rows';
    if (ahead.startsWith('next value for')) return 'It advances a sequence';
    // DuckDB's grammar lets any statement be the body of a CTE.
    if (
      engine === 'duckdb' &&
      /^as (?:not )?(?:materialized )?\( (?:copy|create|drop|alter|call|pragma|export|attach)\b/.test(
        outline(tokens.slice(index, index + 5)),
      )
    ) {
      return 'It holds a nested statement';
    }
  }
  return undefined;
}

function causeOfCopy(session: Session, tokens: Token[]): string | undefined {
  const direction = findTopLevel(tokens, 1, 'to', 'from');
  const target = tokens[direction + 1];
  if (bare(tokens[direction]) !== 'to' || !target) return 'COPY FROM loads rows';
  if (bare(target) === 'program') return 'COPY TO PROGRAM runs a command';
  const isDuckdb = session.dialect.engine === 'duckdb';
  const isScreen = target.type === 'word' ? target.text === 'stdout' : isDuckdb && target.text === '/dev/stdout';
  const rest = outline(tokens.slice(direction + 2), 200);
  if (!isScreen && (!isDuckdb || target.type !== 'string' || target.text.includes('://'))) return 'COPY writes a file';
  if (/^[^(\w]|partition_by|per_thread|file_size|use_tmp/.test(rest)) return 'COPY writes files';
  if (!isScreen) session.effects.push(...files('write', [withHome(session, target.text)]));
  const inner = bare(tokens[1]) === '(' ? tokens.slice(2, direction - 1) : undefined;
  return inner && causeOf(session, inner, 1);
}

function causeOfAttach(session: Session, tokens: Token[]): string | undefined {
  const { engine } = session.dialect;
  const shape = outline(tokens);
  const path = tokens.find((token) => token.type === 'string')?.text.replace(/^file:(.*)\?mode=ro$/, '$1') ?? '';
  const form =
    engine === 'duckdb'
      ? /^attach (?:database )?' (?:as \S+ )?\( read_only(?: true)? \)$/
      : /^attach (?:database )?' as \S+$/;
  if (!form.test(shape) || session.command?.kind(path) !== 'file') return 'ATTACH can create or change a database file';
  session.effects.push({ kind: 'connection', engine, target: path, overrides: ['ATTACH'] }, ...files('read', [path]));
  return undefined;
}
