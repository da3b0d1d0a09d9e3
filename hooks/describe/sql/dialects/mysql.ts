import { blockCommentAt, dollarQuotedAt, lineCommentAt, matchAt, quoted, unsure } from '../lexis.ts';
import { patternSet, type Token, wordSet } from '../tokens.ts';
import { catalogOf, type Dialect } from './dialect.ts';
import lists from './mysql.json';

function commentAt(text: string, start: number): number | Token | undefined {
  if (text.startsWith('--', start)) return dashesAt(text, start);
  if (text[start] !== '/') return lineCommentAt(text, start, '#');
  const executable = matchAt(/\/\*M?!\d*/y, text, start);
  if (executable) return unsure('MySQL runs what is inside a /*! comment', start, start + executable.length);
  const end = blockCommentAt(text, start, 'flat');
  if (typeof end !== 'number') return end;
  // The mysql client reads a hint as code, and skips a nested opening that the server does not.
  const isOdd = /^\+.*(?:['"`;\\#]|--|set_var)|\/\*/is.test(text.slice(start + 2, end - 1));
  return isOdd ? unsure('The client and the server read this comment differently', start, end) : end;
}

/** Two dashes start a comment only before a space. */
function dashesAt(text: string, start: number): number | Token | undefined {
  const next = text[start + 2] ?? ' ';
  if (/[ \t\r\n]/.test(next)) return lineCommentAt(text, start);
  const isControl = next < ' ' || next === '\x7f';
  return isControl ? unsure('A control character follows --', start, start + 3) : undefined;
}

function ownTokenAt(text: string, start: number): Token | undefined {
  if (dollarQuotedAt(text, start)) return unsure('Only newer MySQL reads dollar quotes', start, start + 1);
  if (text[start] !== '`') return undefined;
  const name = quoted(text, start, start, 'name', false);
  return name.text.includes('\\') ? unsure('Versions differ on this backtick name', start, name.end) : name;
}

const catalog = catalogOf(lists);
const sysFormatters = wordSet('sys.format_bytes sys.format_time sys.format_statement');

export const mysql: Dialect = {
  engine: 'mysql',
  escapingQuotes: `'"`,
  otherEscapings: ['', "'"],
  doubleQuoted: 'string',
  commentAt,
  ownTokenAt,
  functions: {
    ...catalog,
    harmless: { has: (name) => catalog.harmless.has(name) || sysFormatters.has(name) },
    syntax: wordSet(`against match columns index key partition of convert straight_join distinctrow separator
      sql_no_cache sql_cache sql_calc_found_rows sql_small_result sql_big_result`),
    actOutside: patternSet(`sys_exec sys_eval sys_get sys_set sys_bineval do_system http_* lambda_* spider_* memc_*
      gman_* service_*_locks version_tokens_* group_replication_* keyring_* audit_* mysql_firewall_* *_firewall_mode
      load_rewrite_rules mysql.rds_*`),
    // MariaDB has `sequence.nextval`.
    mayCallBare: (name, isQualified) => isQualified && name === 'nextval',
    // Under ANSI_QUOTES.
    stringsCanBeNames: true,
  },
  settings: {
    harmless: wordSet(`time_zone max_execution_time max_statement_time group_concat_max_len sql_select_limit
      sql_safe_updates sql_big_selects max_join_size lc_time_names div_precision_increment default_week_format
      optimizer_switch optimizer_search_depth optimizer_prune_level optimizer_use_condition_selectivity optimizer_trace
      optimizer_trace_features optimizer_trace_limit optimizer_trace_offset optimizer_trace_max_mem_size explain_format
      cte_max_recursion_depth max_recursive_iterations sort_buffer_size join_buffer_size lock_wait_timeout
      innodb_lock_wait_timeout wait_timeout interactive_timeout net_read_timeout net_write_timeout tx_isolation
      transaction_isolation collation_connection information_schema_stats_expiry profiling`),
    timeouts: new Map([
      ['max_execution_time', 1],
      ['max_statement_time', 1000],
    ]),
    timeoutHint: /\bmax_(?:execution|statement)_time\s*\(([^)]{0,40})/gi,
    setsSeveral: true,
    beginInHold: 'restarts',
  },
  grammar: {
    harmlessInto: /^into @/,
    describes: wordSet('explain'),
    analyzeExplains: true,
    preparesText: true,
    joinsLimitChanges: true,
    pipesMeanOr: true,
  },
};
