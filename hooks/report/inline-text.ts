import type { Fact } from '../model/facts.ts';

const opening = /(?<!<)<<(?!<)-?[ \t]*((?:'[^'\n]*'|"[^"\n]*"|\\.|[^\s"'<>;&|()\\])+)/g;
const hereString =
  /(<<<[ \t]*)((?:\$?'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s"'<>;&|()\\])+)|(@["']\r?\n)([\s\S]*?)(?=\r?\n["']@|$)/g;

/**
 * A command without its heredocs and here-strings, which may be a file's content or a password. One that is SQL for a
 * client is the command, so it stays. This goes by the text, so that it also holds for a command that does not parse.
 */
export function withoutInlineText(command: string, facts: Fact[]): string {
  if (!/<<|@["']\r?\n/.test(command)) return command;
  const statements = facts.flatMap((fact) =>
    fact.kind === 'sql' && fact.statement ? fact.statement.slice(0, 20) : [],
  );
  const isWritten = facts.some(
    (fact) => fact.kind === 'file' && fact.access === 'write' && fact.added?.().includes(statements[0] ?? ''),
  );
  const isSql = (body: string): boolean => !isWritten && statements.some((statement) => body.includes(statement));
  const kept: string[] = [];
  const delimiters: string[] = [];
  let body: string[] | undefined;
  const endBody = (): unknown => body?.length && kept.push(isSql(body.join('\n')) ? body.join('\n') : '…');
  for (const line of command.split('\n')) {
    if (body && line.replace(/^\t+/, '') !== delimiters[0]) {
      body.push(line);
      continue;
    }
    if (body) {
      endBody();
      delimiters.shift();
    } else delimiters.push(...[...line.matchAll(opening)].map(([, word = '']) => word.replace(/["'\\]/g, '')));
    kept.push(line);
    body = delimiters.length > 0 && !line.endsWith('\\') ? [] : undefined;
  }
  endBody();
  return kept
    .join('\n')
    .replace(hereString, (whole, shell?: string, word?: string, powerShell?: string) =>
      isSql(whole) || /^"?\$\{?\w+\}?"?$/.test(word ?? '') ? whole : `${shell ?? powerShell}…`,
    );
}
