import type { Engine } from '../../model/engines.ts';
import duckdb from './dialects/duckdb.json';
import mysql from './dialects/mysql.json';
import postgres from './dialects/postgres.json';
import sqlite from './dialects/sqlite.json';
import type { Token } from './lexer.ts';
import { bare, isIdentifier, outline, type WordSet, wordSet } from './tokens.ts';

const catalogs = { postgres, mysql, sqlite, duckdb };

const lists = new Map<string, WordSet>();

function isListed(engine: Engine, list: 'harmless' | 'unsafe' | 'keywords', name: string): boolean {
  if (!lists.has(engine + list)) lists.set(engine + list, wordSet(catalogs[engine][list]));
  return !!lists.get(engine + list)?.has(name);
}

/** Words that the grammars put before a bracket: clauses, operators, types and special forms. */
const syntax =
  wordSet(`all and any array as asymmetric between both by case cast coalesce collate cube distinct div else
  escape except exists extract filter for from greatest group grouping having ilike in intersect interval is join
  lateral leading least like limit materialized mod not nullif offset on only or order over overlaps overlay placing
  position range regexp repeatable rlike rollup row rows select sets similar some substring symmetric then to trailing
  treat trim union using values variadic when where with xor zone groups
  bigint binary bit char character datetime dec decimal double float int integer nchar numeric nvarchar precision
  smallint time timestamp timestamptz timetz tinyint varbinary varbit varchar varying second
  current_date current_time current_timestamp localtime localtimestamp`);
const ownSyntax: Record<Engine, WordSet> = {
  postgres: wordSet(`bernoulli system operator normalize columns passing path default xmlattributes xmlconcat xmlelement
    xmlexists xmlforest xmlnamespaces xmlparse xmlpi xmlroot xmlserialize xmltable json json_array json_arrayagg
    json_exists json_object json_objectagg json_query json_scalar json_serialize json_table json_value force_quote`),
  mysql: wordSet(
    'against match columns index key partition of convert straight_join distinctrow separator sql_no_cache sql_cache sql_calc_found_rows sql_small_result sql_big_result',
  ),
  sqlite: wordSet('glob match'),
  duckdb:
    wordSet(`columns exclude replace rename pivot unpivot pivot_wider pivot_longer qualify struct map enum try try_cast
    unpack summarize show nulls bernoulli system reservoir percent sample tablesample key at name value glob ifnull if partition_by`),
};

/** The functions that a statement calls and that are not harmless built-ins. */
export function doubtfulFunctions(tokens: Token[], partners: Map<number, number>, engine: Engine): string[] {
  const found = new Set<string>();
  const checked = new Set<string>();
  for (const [index, token] of tokens.entries()) {
    // SQLite, and MySQL under ANSI_QUOTES, can read a string as a name.
    if (!isIdentifier(token) && !(token.type === 'string' && (engine === 'mysql' || engine === 'sqlite'))) continue;
    const isQualified = bare(tokens[index - 1]) === '.';
    const name = token.type === 'name' && engine === 'postgres' ? token.text : token.text.toLowerCase();
    if (bare(tokens[index + 1]) !== '(') {
      // PostgreSQL calls `f(x)` for `(x).f`, and MariaDB has `sequence.nextval`.
      const mayBeCall = engine === 'postgres' ? /_|val$|^lo/.test(name) : engine === 'mysql' && name === 'nextval';
      // SQLite's table functions need no brackets.
      const mayBeTable = engine === 'sqlite' && /^(?:pragma_\w+|fsdir|zipfile)$/.test(name);
      if (((isQualified && mayBeCall) || mayBeTable) && isListed(engine, 'unsafe', name)) found.add(name);
      continue;
    }
    const schema = isQualified ? (tokens[index - 2]?.text ?? '') : '';
    // DuckDB calls `f(x)` for `x.f()`.
    const isBuiltInSchema =
      !isQualified ||
      engine === 'duckdb' ||
      (engine === 'postgres' && /^(?:pg_catalog|information_schema)$/.test(schema));
    const fullName = isBuiltInSchema ? name : `${schema}.${name}`;
    if (checked.has(fullName) || (engine === 'mysql' && /^sys\.format_(?:bytes|time|statement)$/.test(fullName)))
      continue;
    const isSyntax = token.type === 'word' && !isQualified && (syntax.has(name) || ownSyntax[engine].has(name));
    if (isBuiltInSchema && isListed(engine, 'harmless', name)) checked.add(fullName);
    else if (!isSyntax && !namesColumns(tokens, index, partners, engine)) found.add(fullName);
  }
  return [...found];
}

/** Whether `name (…)` is an alias or CTE with its columns, or a type with its modifiers. No call can stand there. */
function namesColumns(tokens: Token[], index: number, partners: Map<number, number>, engine: Engine): boolean {
  const at = (position: number): string => bare(tokens[position]);
  const before = at(index - 1);
  if (before === 'as' || before === '::' || before === 'ordinality') return true;
  if (before === ')') return !['on', 'operator'].includes(at((partners.get(index - 1) ?? 0) - 1));
  if (
    before === 'fetch' ||
    (before === 'pragma' && index === 1) ||
    /^(?:(?:explain|describe|analy[sz]e|verbose) ?)+$|^(?:prepare|execute|copy)(?: \S+)?(?: \. \S+)?$/.test(
      outline(tokens.slice(0, Math.min(index + 1, 6))),
    )
  )
    return true;
  // SQLite has no functions of the user's, so `FROM docs('word')` is a full-text table.
  if (engine === 'sqlite' && (before === 'from' || before === 'join'))
    return !isListed(engine, 'unsafe', tokens[index]?.text.toLowerCase() ?? '');
  const previous = tokens[index - 1];
  const isTableName = previous?.type === 'name' || (previous?.type === 'word' && !isListed(engine, 'keywords', before));
  if (isTableName && ['from', 'join', '.', ','].includes(at(index - 2))) return true;
  if (before !== 'with' && before !== 'recursive' && before !== ',') return false;
  // `FROM a, f(x) AS (id int)` is a call, so the bracket after AS must hold a query.
  const close = partners.get(index + 1) ?? 0;
  const rest = [1, 2, 3, 4, 5, 6].map((offset) => at(close + offset) || '?').join(' ');
  const body = /^as (?:not )?(?:materialized )?\( (.*)/.exec(rest)?.[1] ?? '';
  return (
    /^(?:select |with |table |from |values \(|\( )/.test(body) ||
    (engine === 'duckdb' && /^(?:using key \(|as \( (?:un)?pivot )/.test(rest))
  );
}
