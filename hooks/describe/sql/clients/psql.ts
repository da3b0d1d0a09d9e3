import { files, script } from '../../../model/effects.ts';
import { computed, isKnown } from '../../../model/holes.ts';
import type { Input } from '../../../model/sql-run.ts';
import { dirname, resolve } from '../../../paths/paths.ts';
import { matchAt, type Token, tokenAt, tokensOf } from '../lexer.ts';
import { runGenerated } from '../loss.ts';
import { doubt, include, type Session, undetermined, withHome } from '../session.ts';
import { runServerText } from '../statement.ts';
import { bare, findTopLevel, wordSet } from '../tokens.ts';

const harmless =
  wordSet(`? a C conninfo echo errverbose f H h help html l l+ list list+ lo_list p print pset q quit qecho
  sf sf+ sv sv+ t T timing warn x z bind`);
const sending = wordSet('g gx gset gdesc gexec crosstabview watch');
const variable = /:(?:[\w\u0080-\uffff]+|'[\w\u0080-\uffff]+'|"[\w\u0080-\uffff]+")/y;
const metaArgument = /[ \t\r]*((?:'(?:\\.|[^'\\\n])*'|"[^"\n]*"|`[^`\n]*`|[^\s\\'"`])+)/y;

export function runPsql(session: Session, { text, mode, path }: Input): void {
  // `-c` takes either SQL, sent as it is, or one backslash command.
  if (mode === 'argument' && !text.startsWith('\\')) {
    runServerText(session, text);
    return;
  }
  let buffer = '';
  let position = 0;
  const send = (): string => {
    const sql = buffer;
    buffer = '';
    runServerText(session, sql);
    return sql;
  };
  for (let token = tokenAt(text, 0, session.dialect); token; token = tokenAt(text, position, session.dialect)) {
    const symbol = token.type === 'symbol' ? token.text : '';
    const reference = symbol === ':' ? matchAt(variable, text, token.start) : undefined;
    buffer += text.slice(position, symbol === '\\' || reference ? token.start : token.end);
    position = reference ? token.start + reference.length : token.end;
    if (reference) buffer += interpolated(session, reference);
    else if (symbol === '\\') {
      position = runMetaCommand(session, text, position, path, send);
      buffer += '\n';
    } else if (symbol === ';' && /^\s*(?:--.*\s+)*copy\s[^;]*\sfrom\s+stdin\b/i.test(send())) {
      const end = text.indexOf('\n\\.', position);
      position = end < 0 ? text.length : end + 3;
    }
  }
  send();
}

function interpolated(session: Session, reference: string): string {
  const quote = /['"]/.exec(reference)?.[0] ?? '';
  const name = reference.slice(1).replace(/['"]/g, '');
  // `\gset` sets variables from query results, and psql keeps its own in capitals.
  const mayBeSet =
    session.variables.has('\\gset') ||
    /^(?:DBNAME|USER|HOST|ENCODING|SQLSTATE|LAST_\w+|\w*VERSION\w*|PROMPT\d)$/.test(name);
  const value = session.variables.get(name) ?? (mayBeSet ? computed : undefined);
  if (value === undefined) return reference;
  if (quote === "'") return isKnown(value) ? `'${value.replaceAll("'", "''").replaceAll('\\', '/')}'` : "'value'";
  const isPlain = (token: Token): boolean => token.type !== 'unsure' && !/^[\\:]$/.test(bare(token));
  if (isKnown(value) && quote) return `"${value.replaceAll('"', '""')}"`;
  if (isKnown(value) && !/--|\/\*|^\*|[-/$]$/.test(value) && tokensOf(value, session.dialect).every(isPlain))
    return value;
  doubt(session, `The value of :${name} cannot be checked. As :'${name}' it would be safe.`);
  return undetermined;
}

/** Returns where SQL or the next command resumes. */
function runMetaCommand(
  session: Session,
  text: string,
  start: number,
  path: string | undefined,
  send: () => string,
): number {
  const name = matchAt(/[^\s\\]*/y, text, start) ?? '';
  let position = start + name.length;
  const line = matchAt(/[^\n]*/y, text, position) ?? '';
  const piped = /^(?:o|out|g|gx|w|write)$/.test(name) ? /^\s*(?:\([^)]*\)\s*)?\|(.*)/s.exec(line)?.[1] : undefined;
  if (name === 'copy' || name[0] === '!' || piped !== undefined) {
    if (sending.has(name)) send();
    if (name === 'copy') runCopy(session, line);
    else runShell(session, name, piped ?? name.slice(1) + line);
    return position + line.length;
  }
  const args: string[] = [];
  for (let arg = matchAt(metaArgument, text, position); arg; arg = matchAt(metaArgument, text, position)) {
    position += arg.length;
    args.push(argumentValue(session, arg.trim()));
  }
  const rest = matchAt(/[^\n]*/y, text, position) ?? '';
  const sent = sending.has(name) ? send() : '';
  if (name === 'gexec') runGenerated(session, tokensOf(sent, session.dialect));
  applyMetaCommand(session, name, args, path);
  if (/^\s*['"`]/.test(rest)) doubt(session, `A quote after \\${name} is not closed.`);
  // After a command that fails, psql drops the rest of the line. A quote opened there would hide the next lines from us.
  if (/['"]|\$\w*\$|\/\*/.test(rest) && tokensOf(rest, session.dialect).some((token) => token.type === 'unsure')) {
    doubt(session, `A quote or comment after \\${name} goes on past its line.`);
  }
  if (/\\\\.*[^;\s]\s*$/.test(rest)) doubt(session, `The SQL after \\${name} goes on past its line.`);
  return position + (/^\s*\\\\/.exec(rest)?.[0].length ?? 0);
}

function argumentValue(session: Session, typed: string): string {
  return typed.replace(/'((?:\\.|''|[^'\\])*)'|"[^"]*"|`([^`]*)`|:['"]?\w+['"]?/g, (whole, quoted, command) => {
    if (command !== undefined) runShell(session, 'backtick', command);
    if (quoted !== undefined) return /\\[^'\\]/.test(quoted) ? computed : quoted.replace(/[\\']([\\'])/g, '$1');
    return whole[0] === '"' ? whole : (session.variables.get(whole.slice(1)) ?? computed);
  });
}

function runShell(session: Session, name: string, command: string): void {
  doubt(session, `psql's ${name === 'backtick' ? name : `\\${name}`} runs a shell command.`);
  session.effects.push(script(command));
}

function applyMetaCommand(session: Session, name: string, args: string[], path: string | undefined): void {
  const [first = ''] = args;
  if (name === 'set' && first !== 'SINGLELINE' && isKnown(first)) session.variables.set(first, args.slice(1).join(''));
  else if (name === 'gset') {
    for (const known of [...session.variables.keys(), '\\gset']) session.variables.set(known, computed);
  } else if (/^(?:i|include|ir|include_relative)$/.test(name)) {
    const isRelative = /^(?:ir|include_relative)$/.test(name) && path && !first.startsWith('/');
    const file = isRelative ? resolve(session.command?.cwd ?? '/', `${dirname(path)}/${first}`) : first;
    include(session, file, (text) => runPsql(session, { text, mode: 'script', path: file }));
  } else if (/^(?:o|out|w|write|g|gx)$/.test(name)) {
    const options = first.startsWith('(') ? args.findIndex((arg) => arg.endsWith(')')) + 1 : 0;
    const target = args[options]?.replace(/;$/, '');
    if (target?.startsWith('|') || target === '-') doubt(session, `\\${name} sends the output elsewhere.`);
    session.effects.push(...files('write', [target]));
  } else if (name === 'c' || name === 'connect') {
    if (args.some((arg) => /[=?]/.test(arg) || !isKnown(arg)))
      doubt(session, 'This connection string can change settings.');
    session.effects.push({ kind: 'connection', engine: 'postgres', target: first, overrides: ['\\connect'] });
  } else if (name === 'unset') session.variables.delete(first);
  else if (
    !/^d[A-Za-z+]*;?$/.test(name) &&
    !harmless.has(name) &&
    (!sending.has(name) || name === 'gexec') &&
    !(name === 'encoding' && !first)
  ) {
    if (!session.isAlternative || /^[a-z]/.test(name)) doubt(session, `psql's \\${name} is not known to only read.`);
  }
}

/** psql sends `\copy` as COPY with the file replaced by its own standard output or input. */
function runCopy(session: Session, line: string): void {
  const tokens = tokensOf(line, session.dialect);
  const direction = tokens[findTopLevel(tokens, 0, 'to', 'from')];
  // psql finds the file name with a simpler lexer than the server's.
  if (/\$\w*\$|--|\/\*|\\'/.test(line)) doubt(session, 'psql and the server read this \\copy differently.');
  const [typed = '', quoted, plain] = /^\s*(?:'((?:[^']|'')*)'|([^\s;(]+))/.exec(line.slice(direction?.end)) ?? [];
  if (!direction || /^program$/i.test(plain ?? '')) {
    runServerText(session, `COPY ${line}`);
    return;
  }
  if (!/^p?std(?:out|in)$/i.test(plain ?? '')) {
    const path = withHome(session, quoted ?? plain ?? '');
    session.effects.push(...files(direction.text === 'to' ? 'write' : 'read', [path === '-' ? './-' : path]));
  }
  runServerText(session, `COPY ${line.slice(0, direction.end)} STDOUT ${line.slice(direction.end + typed.length)}`);
}
