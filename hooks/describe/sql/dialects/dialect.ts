import type { Engine } from '../../../model/engines.ts';
import type { Lexis } from '../lexis.ts';
import { type Token, type WordSet, wordSet } from '../tokens.ts';

/** All that one SQL dialect does differently from the others. */
export interface Dialect extends Lexis {
  /** Absent for a dialect that only the guards read, since no analyst can connect to it. */
  engine?: Engine;
  /** What a server's settings can make of `escapingQuotes`. Each is tried. */
  otherEscapings: string[];
  functions: Functions;
  settings: Settings;
  grammar: Grammar;
}

export interface Catalog {
  harmless: WordSet;
  unsafe: WordSet;
  keywords: WordSet;
}

export interface Functions extends Catalog {
  /** Words of its own that the grammar puts before a bracket. */
  syntax: WordSet;
  /** Extensions' functions, by name or as `schema.name`, that a read-only transaction does not hold. */
  actOutside?: WordSet;
  /** Whether `schema.name` is the function that the catalog knows as `name`. */
  isCatalogued?(schema: string, name: string): boolean;
  /** Whether a name with no bracket after it can be a call. */
  mayCallBare?(name: string, isQualified: boolean): boolean;
  /** Harmless, if the SQL that they are given as text is. */
  runQueries?: WordSet;
  /** Its arguments are those of SET: a name, a value, and whether it is local. */
  setter?: string;
  quotesKeepCase?: boolean;
  stringsCanBeNames?: boolean;
  /** Users cannot define functions, so `FROM docs('word')` is a virtual table. */
  areAllBuiltIn?: boolean;
}

export interface Settings {
  harmless: WordSet;
  /** The settings that limit a statement's time, each with the milliseconds that a bare 1 stands for. */
  timeouts?: Map<string, number>;
  /** Finds the milliseconds of a hint that overrides those settings. */
  timeoutHint?: RegExp;
  /** One SET takes a list, and `@name` is the user's own variable. */
  setsSeveral?: boolean;
  /** A hold rests on the transaction that it opens. Inside that, BEGIN does nothing, or starts another. */
  beginInHold?: 'is ignored' | 'restarts';
  /** A pooler may give the next client the same session. */
  mayBePooled?: boolean;
}

export interface Grammar {
  /** Cuts what stands between two semicolons into statements, where these need none. */
  separate?(tokens: Token[]): Token[][];
  /** The outline of an INTO that writes nothing. */
  harmlessInto?: RegExp;
  /** The outline of an ATTACH that only opens a file. */
  harmlessAttach?: RegExp;
  /** The outline of what DESCRIBE takes besides a table or a statement. */
  describable?: RegExp;
  /** The outline of what follows a CTE's columns, besides `AS (query)`. */
  afterCteColumns?: RegExp;
  /** Other words for DESCRIBE. */
  describes?: WordSet;
  /** `ANALYZE SELECT …` explains a query. */
  analyzeExplains?: boolean;
  /** PREPARE takes its statement as a string. */
  preparesText?: boolean;
  /** Any statement can be the body of a CTE. */
  nestsStatements?: boolean;
  pragmasTakeExpressions?: boolean;
  /** Queries read, and COPY writes, files on the client's machine. */
  usesLocalFiles?: boolean;
  /** An inner join picks the rows that UPDATE or DELETE changes. */
  joinsLimitChanges?: boolean;
  pipesMeanOr?: boolean;
}

/** Reads a list that tools/function-lists.ts wrote. */
export function catalogOf(lists: Record<keyof Catalog, string>): Catalog {
  return { harmless: wordSet(lists.harmless), unsafe: wordSet(lists.unsafe), keywords: wordSet(lists.keywords) };
}
