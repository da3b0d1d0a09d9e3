import { script } from '../../../model/effects.ts';
import type { Input } from '../../../model/sql-run.ts';
import { collect, tokenAt } from '../lexer.ts';
import { restOfLine } from '../lexis.ts';
import { type Client, include, type Session } from '../session.ts';
import { runStatement } from '../statement.ts';
import { bare, type Token, wordSet } from '../tokens.ts';

/** What snowsql, SQL*Plus, beeline, cqlsh and their kin share: SQL, and commands of their own that end with the line. */
export const warehouse: Client = { run: runScript, includes: /@|source|start|run|load/i };

const inclusion = /^(?:@@?\s*|(?:start|!?source|!run|!load|\\i|\\\.)\s+)['"]?([^\s'";]+)/i;
const shellEscape = /^(?:host|!system|!sh|\\!|!)\s+(.*)/i;
/** SQL*Plus and cqlsh need no semicolon after these. */
const lineCommands = wordSet(`! \\ @ set prompt pro rem remark spool whenever connect conn define undefine column col
  variable var show describe desc exit quit host start source consistency paging tracing expand`);

function runScript(session: Session, { text }: Input): void {
  let tokens: Token[] = [];
  let position = 0;
  const send = (): void => {
    runStatement(session, tokens, text);
    tokens = [];
  };
  for (let token = tokenAt(text, 0, session.dialect); token; token = tokenAt(text, position, session.dialect)) {
    const isFirstOnLine = text.slice(position, token.start).includes('\n');
    position = token.end;
    if (tokens.length === 0 && lineCommands.has(bare(token))) {
      const [line = ''] = restOfLine(text, token.start).split(';');
      position = token.start + line.length;
      runCommand(session, line.trim());
    } else if (bare(token) === ';') send();
    else if (isFirstOnLine && bare(token) === '/' && restOfLine(text, token.end).trim() === '') send();
    else collect(tokens, token);
  }
  send();
}

function runCommand(session: Session, line: string): void {
  const name = inclusion.exec(line)?.[1];
  const shell = shellEscape.exec(line)?.[1];
  if (shell) session.effects.push(script(shell));
  if (!name || /^transaction$/i.test(name)) return;
  // SQL*Plus adds the extension.
  const path = /\.\w+$/.test(name) ? name : `${name}.sql`;
  include(session, path, (text) => runScript(session, { text, mode: 'script' }));
}
