import type { Engine } from '../../model/engines.ts';
import type { Token } from './lexer.ts';
import { findTopLevel, outline, wordSet } from './tokens.ts';

const harmless: Record<Engine, RegExp> = {
  postgres:
    /^(?:search_path|schema|time|timezone|datestyle|intervalstyle|\w+_timeout|work_mem|hash_mem_multiplier|enable_\w+|\w+_cost|jit\w*|max_parallel_workers_per_gather|effective_cache_size|effective_io_concurrency|\w+_collapse_limit|plan_cache_mode|geqo\w*|extra_float_digits|bytea_output|application_name|client_min_messages|lc_(?:time|numeric|monetary)|default_text_search_config|row_security|track_io_timing|(?:default_)?transaction_isolation)$/,
  mysql:
    /^(?:time_zone|max_execution_time|max_statement_time|group_concat_max_len|sql_select_limit|sql_safe_updates|sql_big_selects|max_join_size|lc_time_names|div_precision_increment|default_week_format|optimizer_\w+|cte_max_recursion_depth|max_recursive_iterations|(?:sort|join)_buffer_size|\w+_timeout|(?:tx|transaction)_isolation|collation_connection|information_schema_stats_expiry|profiling)$/,
  sqlite: /^(?:busy_timeout|cache_size|case_sensitive_like|foreign_keys|temp_store|mmap_size|threads|automatic_index)$/,
  duckdb:
    /^(?:variable|search_path|schema|time|timezone|calendar|threads|memory_limit|max_memory|enable_progress_bar|default_(?:null_)?order|default_collation|preserve_insertion_order|explain_output|pivot_limit|integer_division|binary_as_string|max_expression_depth)$/,
};

const readOnlySwitch = /^(?:(?:default_)?transaction_read_only|tx_read_only|query_only|standard_conforming_strings)$/;
const encodingSwitch = /^(?:names|client_encoding|character_set_(?:client|results|connection))$/;

/** Encodings in which no byte of a character can pass for a quote or a backslash. */
export function isPlainEncoding(name: string): boolean {
  return /^(?:utf-?8(?:mb[34])?|unicode|latin1|(?:sql_)?ascii|binary)$/i.test(name);
}

/** An undefined value is a reset. */
export function isHarmlessSetting(engine: Engine, name: string, value: string | undefined): boolean {
  if (readOnlySwitch.test(name)) return /^(?:on|true|yes|1)$/i.test(value ?? '');
  return encodingSwitch.test(name) ? isPlainEncoding(value ?? '') : harmless[engine].test(name);
}

const transactionWords =
  wordSet(`begin start set session local characteristics as transaction work deferred isolation level
  serializable repeatable read committed uncommitted only not deferrable with consistent snapshot , commit end rollback
  abort and no chain`);

export function isHarmlessTransaction(tokens: Token[]): boolean {
  return tokens.every((token) => token.type !== 'name' && transactionWords.has(token.text));
}

/** `SET` or `RESET`. Only MySQL sets several at once. */
export function isHarmlessSet(tokens: Token[], engine: Engine): boolean {
  if (/^set (?:session |local )?(?:characteristics as )?transaction /.test(outline(tokens)))
    return isHarmlessTransaction(tokens);
  for (let start = 1; start < tokens.length; ) {
    const end = engine === 'mysql' ? findTopLevel(tokens, start, ',') : tokens.length;
    const words = tokens.slice(start, Math.min(end, start + 9)).map((token) => token.text.toLowerCase());
    const [, name = '', value] =
      /^(?:@ @ )?(?:(?:session|local) (?:\. )?)?(\S+)(?: (?:=|:=|to))?(?: (.*))?$/s.exec(words.join(' ')) ?? [];
    const isUserVariable = engine === 'mysql' && words[0] === '@' && words[1] !== '@';
    if (!isUserVariable && !isHarmlessSetting(engine, name, value?.replace(/ collate .*/, ''))) return false;
    start = end + 1;
  }
  return tokens.length > 1;
}

const inspections = wordSet(`table_info table_xinfo table_list index_info index_xinfo index_list foreign_key_list
  foreign_key_check integrity_check quick_check database_list collation_list function_list module_list pragma_list
  compile_options page_count freelist_count data_version show show_tables show_tables_expanded show_databases
  database_size storage_info metadata_info version platform functions collations user_agent`);
/** These report when bare, and change the file or session when given a value. */
const gauges = wordSet(`application_id auto_vacuum cache_spill encoding journal_mode journal_size_limit locking_mode
  max_page_count page_size query_only read_uncommitted recursive_triggers schema_version secure_delete synchronous
  trusted_schema user_version wal_autocheckpoint defer_foreign_keys`);

export function isHarmlessPragma(tokens: Token[], engine: Engine): boolean {
  const [name, ...rest] = tokens.slice(tokens[2]?.text === '.' ? 3 : 1).map((token) => token.text.toLowerCase());
  if (!name || inspections.has(name)) return !!name;
  if (rest.length === 0 && gauges.has(name)) return true;
  return isHarmlessSetting(engine, name, rest.filter((text) => !/^[=()]$/.test(text)).join(' '));
}
