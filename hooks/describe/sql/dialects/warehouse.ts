import { blockCommentAt, dollarQuotedAt, enclosed, lineCommentAt, matchAt, quoted } from '../lexis.ts';
import { type Token, wordSet } from '../tokens.ts';
import type { Dialect } from './dialect.ts';

const none = wordSet('');

function ownTokenAt(text: string, start: number): Token | undefined {
  const triple = matchAt(/'''(?!')|"""(?!")/y, text, start);
  if (triple && text.includes(triple, start + 3)) return enclosed(text, start, triple, triple, 'string');
  return text[start] === '`' ? quoted(text, start, start, 'name', false) : dollarQuotedAt(text, start);
}

/** The common ground of Snowflake, BigQuery, ClickHouse, Trino, Hive, Oracle and CQL: enough to find what loses data. */
export const warehouse: Dialect = {
  escapingQuotes: `'"`,
  otherEscapings: [''],
  doubleQuoted: 'name',
  commentAt: (text, start) =>
    lineCommentAt(text, start) ??
    lineCommentAt(text, start, '//') ??
    lineCommentAt(text, start, '# ') ??
    blockCommentAt(text, start, 'flat'),
  ownTokenAt,
  functions: { harmless: none, unsafe: none, keywords: none, syntax: none },
  settings: { harmless: none },
  grammar: {},
};
