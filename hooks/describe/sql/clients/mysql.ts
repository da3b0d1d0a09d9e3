import { files, script } from '../../../model/effects.ts';
import type { Input } from '../../../model/sql-run.ts';
import { collect, matchAt, type Token, tokenAt } from '../lexer.ts';
import { doubt, include, type Session } from '../session.ts';
import { runStatement } from '../statement.ts';
import { bare } from '../tokens.ts';

/** The client takes these for its own at the start of a statement, and ends them at the end of the line. */
const named =
  /^(?:use|source|system|delimiter|tee|notee|pager|nopager|status|help|quit|exit|connect|charset|warnings|nowarning|edit|go|ego|print|prompt|clear|rehash|sandbox|resetconnection)$/;
const shortNames: Record<string, string> = {
  u: 'use',
  '.': 'source',
  '!': 'system',
  d: 'delimiter',
  T: 'tee',
  s: 'status',
  q: 'quit',
  W: 'warnings',
  w: 'nowarning',
};

export function runMysql(session: Session, { text }: Input): void {
  let tokens: Token[] = [];
  let position = 0;
  const send = (): void => {
    runStatement(session, tokens, text);
    tokens = [];
  };
  for (let token = tokenAt(text, 0, session.dialect); token; token = tokenAt(text, position, session.dialect)) {
    position = token.end;
    const delimiter = session.variables.get('delimiter');
    const letter = bare(token) === '\\' ? (text[position++] ?? '') : undefined;
    const name = letter ? shortNames[letter] : tokens.length === 0 && named.test(bare(token)) ? token.text : undefined;
    const delimiterAt =
      delimiter && token.type !== 'string'
        ? text.slice(token.start, token.end + delimiter.length - 1).indexOf(delimiter)
        : -1;
    if (name) {
      const argument =
        matchAt(name === 'delimiter' || name === 'system' ? /[^\n]*/y : /[^\n;]*/y, text, position) ?? '';
      position += argument.length;
      if (letter && tokens.length > 0) doubt(session, `The client's \\${letter} stands inside a statement.`);
      runClientCommand(session, name, argument.trim());
    } else if (delimiter && delimiterAt >= 0) {
      position = token.start + delimiterAt + delimiter.length;
      if (delimiterAt > 0) tokens.push({ ...token, text: token.text.slice(0, delimiterAt) });
      send();
      session.bodyDepth = 0;
    } else if (bare(token) === ';' || letter === 'g' || letter === 'G') send();
    else if (letter === 'N') tokens.push({ ...token, type: 'word', text: 'null' });
    else if (tokens.length === 0 && text.startsWith('--', token.start)) {
      // The client drops `--text` at the start of a statement, though the server would not.
      const comment = matchAt(/[^\n]*/y, text, token.start) ?? '';
      if (/[;\\]/.test(comment)) doubt(session, 'Clients differ on whether this is a comment. Put a space after --.');
      position = token.start + comment.length;
    } else {
      if (letter !== undefined && (!session.isAlternative || /[cCePr]/.test(letter)))
        doubt(session, `The client's \\${letter} is not known to only read.`);
      collect(tokens, token);
    }
  }
  send();
}

function runClientCommand(session: Session, name: string, argument: string): void {
  const isPlain = /^(?:[\w$. -]*|`[\w$ -]+`)$/.test(argument);
  if (name === 'source') {
    include(session, argument, (text) => runMysql(session, { text, mode: 'script' }));
    return;
  }
  if (name === 'tee' && argument) session.effects.push(...files('write', [argument]));
  if (name === 'system') session.effects.push(script(argument));
  if (name === 'delimiter') session.variables.set('delimiter', argument === ';' ? '' : argument);
  if (!isPlain || !/^(?:use|notee|nopager|status|help|quit|exit|warnings|nowarning|sandbox)$/.test(name)) {
    doubt(session, `The client's ${name} command is not known to only read.`);
  }
}
