import { files, script } from '../../../model/effects.ts';
import type { Input } from '../../../model/sql-run.ts';
import { collect, matchAt, type Token, tokenAt } from '../lexer.ts';
import { doubt, include, type Session } from '../session.ts';
import { runServerText, runStatement } from '../statement.ts';
import { bare } from '../tokens.ts';

const harmless = `bail changes columns databases dbinfo decimal_sep dump echo eqp exit explain fullschema headers help highlight
  indexes indices large_number_rendering lint maxrows maxwidth mode nullvalue print quit rows scanstats schema separator
  sha3sum show stats tables thousand_sep timeout timer version width`;
/** Listed because a command may be cut to any prefix: `.sh` is `.shell`, not `.show`. */
const others = `archive backup cd check clone connection dbconfig edit excel expert filectrl import imposter intck iotrace
  limit load log nonce once open output pager parameter read recover restore safe_mode save selftest session shell system
  testcase testctrl trace ui_command unmodule vfsname www`;

/** The script language that the sqlite3 and duckdb shells share. */
export function runDotScript(session: Session, { text, mode }: Input): void {
  const run = mode !== 'argument' ? runLines : text.startsWith('.') ? runDotCommand : runServerText;
  run(session, text);
}

function runLines(session: Session, text: string): void {
  let tokens: Token[] = [];
  let position = 0;
  const pieces: string[] = [];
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
    } else collect(tokens, token);
    if (session.dialect.engine === 'duckdb') pieces.push(gap, text.slice(token.start, token.end));
  }
  runStatement(session, tokens, text);
  if (session.dialect.engine === 'duckdb' && mayEndEarly([...pieces, text.slice(position)])) {
    doubt(session, 'The duckdb shell may end the statement inside a quote or comment.');
  }
}

/** The duckdb shell finds a statement's end with a simpler lexer than the engine's. `pieces` are tokens and the gaps between. */
function mayEndEarly(pieces: string[]): boolean {
  let brackets = 0;
  let isTricky = false;
  return pieces.some((piece, index) => {
    brackets += Number(piece === '[') - Number(piece === ']');
    isTricky ||=
      index % 2 === 0
        ? /\/\*.*\/\*|\r(?!\n)/s.test(piece)
        : /^e'.*\\'|^\$\w*\$/is.test(piece) || (brackets > 0 && /.\]/s.test(piece));
    return isTricky && /;.*\n/.test(piece);
  });
}

function runDotCommand(session: Session, line: string): void {
  const [typed = '', ...args] = [...line.slice(1).matchAll(/'([^']*)'|"([^"]*)"|(\S+)/g)].map(
    (match) => match[1] ?? match[2] ?? match[3] ?? '',
  );
  const prefix = typed.replace(/;$/, '');
  const [safe = [], unsafe = []] = [harmless, others].map((names) => names.split(/\s+/));
  const name = safe.includes(prefix) ? undefined : unsafe.find((each) => each.startsWith(prefix));
  if (!name && safe.some((each) => each.startsWith(prefix))) return;
  const target = args.at(-1) ?? '';
  const isPlain = !/^[|-]/.test(args[0] ?? '') && !line.includes('\\') && args.length <= 1;
  if (name === 'read' && isPlain) {
    include(session, target, (text) => runLines(session, text));
    return;
  }
  if (/^(?:once|output)$/.test(name ?? '') && isPlain && (target || name === 'output')) {
    session.effects.push(...files('write', [target === 'stdout' ? undefined : target]));
    return;
  }
  doubt(session, `.${name ?? typed} is not known to only read.`);
  if (name === 'shell' || name === 'system') session.effects.push(script(args.join(' ')));
  if (name === 'backup' || name === 'save' || name === 'clone') session.effects.push(...files('write', [target]));
  if (name === 'import') session.effects.push(...files('read', [args.at(-2)]));
}
