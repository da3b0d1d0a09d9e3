import { type Client, doubt, type Session } from '../session.ts';
import { dotScript } from './dot-script.ts';

export const duckdb: Client = { run: dotScript(checkEnds) };

/** The duckdb shell finds a statement's end with a simpler lexer than the engine's. */
function checkEnds(session: Session, pieces: string[]): void {
  if (mayEndEarly(pieces)) doubt(session, 'The duckdb shell may end the statement inside a quote or comment.');
}

function mayEndEarly(pieces: string[]): boolean {
  let brackets = 0;
  let isMisread = false;
  return pieces.some((piece, index) => {
    brackets += Number(piece === '[') - Number(piece === ']');
    const isGap = index % 2 === 0;
    const isOddGap = isGap && /\/\*.*\/\*|\r(?!\n)/s.test(piece);
    const isOddString = !isGap && (/^e'.*\\'|^\$\w*\$/is.test(piece) || (brackets > 0 && /.\]/s.test(piece)));
    isMisread ||= isOddGap || isOddString;
    return isMisread && /;.*\n/.test(piece);
  });
}
