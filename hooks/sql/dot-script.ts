import { files, script } from '../programs/program.ts';
import { matchAt, type Token, tokenAt } from './lexer.ts';
import { doubt, type Input, include, type Session } from './session.ts';
import { runServerText, runStatement } from './statement.ts';
import { bare } from './tokens.ts';

const harmless =
  `bail changes columns databases dbinfo decimal_sep dump echo eqp exit explain fullschema headers help highlight
  indexes indices large_number_rendering lint maxrows maxwidth mode nullvalue print quit rows scanstats schema separator
  sha3sum show stats tables thousand_sep timeout timer version width`.split(/\s+/);
/** Listed because a command may be cut to any prefix: `.sh` is `.shell`, not `.show`. */
const others =
  `archive backup cd check clone connection dbconfig edit excel expert filectrl import imposter intck iotrace
  limit load log nonce once open output pager parameter read recover restore safe_mode save selftest session shell system
  testcase testctrl trace ui_command unmodule vfsname www`.split(/\s+/);

/** The script language that the sqlite3 and duckdb shells share. */
export function runDotScript(session: Session, { text, mode }: Input): void {
  if (mode === 'argument') return text.startsWith('.') ? runDotCommand(session, text) : runServerText(session, text);
  let tokens: Token[] = [];
  let position = 0;
  let isTricky = false;
  let brackets = 0;
  for (let token = tokenAt(text, 0, session.dialect); token; token = tokenAt(text, position, session.dialect)) {
    const gap = text.slice(position, token.start);
    const isLineStart = token.start === 0 || text[token.start - 1] === '\n';
    const isAlone =
      /^(?:go|\/)$/.test(bare(token)) &&
      (position === 0 || gap.includes('\n')) &&
      matchAt(/[ \t\r]*(?:\n|$|--|\/\*)/y, text, token.end) !== undefined;
    position = token.end;
    if (tokens.length === 0 && isLineStart && /[.#]/.test(text[token.start] ?? '')) {
      const line = matchAt(/[^\n]*/y, text, token.start) ?? '';
      if (line[0] === '.') runDotCommand(session, line);
      position = token.start + line.length;
    } else if (bare(token) === ';' || isAlone) {
      runStatement(session, tokens, text);
      tokens = [];
    } else tokens.push(token);
    // The duckdb shell finds the end of a statement with a simpler lexer than the engine's.
    if (session.dialect.engine !== 'duckdb') continue;
    brackets += Number(bare(token) === '[') - Number(bare(token) === ']');
    const raw = token.type === 'string' || token.type === 'name' ? text.slice(token.start, token.end) : '';
    isTricky ||=
      /^e'.*\\'|^\$.*['"]/is.test(raw) ||
      (brackets > 0 && raw.includes(']')) ||
      /\/\*.*\/\*|\r(?!\n)/s.test(gap) ||
      raw[0] === '$';
    if (isTricky && [gap, raw].some((part) => /;.*\n/.test(part)))
      doubt(session, 'The duckdb shell may end the statement inside a quote or comment.');
  }
  runStatement(session, tokens, text);
}

function runDotCommand(session: Session, line: string): void {
  const [typed = '', ...args] = [...line.slice(1).matchAll(/'([^']*)'|"([^"]*)"|(\S+)/g)].map(
    (match) => match[1] ?? match[2] ?? match[3] ?? '',
  );
  const prefix = typed.replace(/;$/, '');
  const name = harmless.includes(prefix) ? undefined : others.find((each) => each.startsWith(prefix));
  if (!name && harmless.some((each) => each.startsWith(prefix))) return;
  const target = args.at(-1) ?? '';
  const isPlain = !/^[|-]/.test(args[0] ?? '') && !line.includes('\\') && args.length <= 1;
  if (name === 'read' && isPlain)
    return include(session, target, (text) => runDotScript(session, { text, mode: 'script' }));
  if (/^(?:once|output)$/.test(name ?? '') && isPlain && (target || name === 'output')) {
    return void session.effects.push(...files('write', [target === 'stdout' ? undefined : target]));
  }
  doubt(session, `.${name ?? typed} is not known to only read.`);
  if (name === 'shell' || name === 'system') session.effects.push(script(args.join(' ')));
  if (name === 'backup' || name === 'save' || name === 'clone') session.effects.push(...files('write', [target]));
  if (name === 'import') session.effects.push(...files('read', [args.at(-2)]));
}
