import { blockCommentAt, enclosed, lineCommentAt, matchAt, quoted, unsure } from '../lexis.ts';
import { patternSet, type Token, wordSet } from '../tokens.ts';
import { catalogOf, type Dialect } from './dialect.ts';
import lists from './sqlite.json';

const tclVariable = /[$@:#][\w$:\u0080-\uffff]+\(/y;

function ownTokenAt(text: string, start: number): Token | undefined {
  if (text[start] === '`') return quoted(text, start, start, 'name', false);
  if (text[start] === '[') return enclosed(text, start, '[', ']', 'name');
  if (matchAt(tclVariable, text, start)) return unsure('SQLite reads this as a Tcl variable', start, start + 1);
  return undefined;
}

export const sqlite: Dialect = {
  engine: 'sqlite',
  escapingQuotes: '',
  otherEscapings: [],
  doubleQuoted: 'name',
  commentAt: (text, start) => lineCommentAt(text, start) ?? blockCommentAt(text, start, 'flat'),
  ownTokenAt,
  functions: {
    ...catalogOf(lists),
    syntax: wordSet('glob match'),
    actOutside: patternSet('fileio_* http_* eval define undefine'),
    // Table functions need no brackets.
    mayCallBare: (name) => /^(?:pragma_\w+|fsdir|zipfile)$/.test(name),
    stringsCanBeNames: true,
    areAllBuiltIn: true,
  },
  settings: {
    harmless: wordSet(
      'busy_timeout cache_size case_sensitive_like foreign_keys temp_store mmap_size threads automatic_index',
    ),
  },
  grammar: { harmlessAttach: /^attach (?:database )?' as \S+$/ },
};
