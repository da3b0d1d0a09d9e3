import type { WordPart } from 'unbash';
import { computed, hole, isKnown, splitAtHoles } from '../../model/holes.ts';
import { checkLimit, limitError, limits } from '../../model/limits.ts';
import type { Frame } from './frame.ts';

const literal = (text: string): WordPart => ({ type: 'Literal', text, value: text, pos: 0, end: 0 });
const quoted = (value: string): WordPart => ({ type: 'SingleQuoted', text: value, value, pos: 0, end: 0 });

/** Expands `{a,b}` and `{1..3}`. All that is not brace syntax is masked by its index while the library works. */
export function expandBraces(frame: Frame, parts: readonly WordPart[]): (readonly WordPart[])[] {
  if (!parts.some((part) => part.type === 'BraceExpansion')) return [parts];
  const masked: WordPart[] = [];
  const mask = (part: WordPart): string => hole('token', String(masked.push(part) - 1));
  const maskText = (text: string): string =>
    isKnown(text) ? text.replace(/\\(.)|\$/gs, (whole, escaped) => mask(quoted(escaped ?? whole))) : mask(quoted(text));
  const outline = (part: WordPart): string =>
    part.type === 'Literal' ? splitAtHoles(part.text).map(maskText).join('') : mask(part);
  const pattern = parts
    .flatMap((part) =>
      part.type === 'BraceExpansion'
        ? [literal('{'), ...(part.parts ?? [literal(part.text.slice(1, -1))]), literal('}')]
        : part,
    )
    .map(outline)
    .join('');
  checkLimit('levels of nesting', pattern.split('{').length - 1);
  const max = limits['words from one expansion'];
  const maxLength = limits['bytes of expanded text'];
  const words = frame.shell.host.parts
    .glob()
    .expandBraces(pattern, { max: max + 1, maxLength, maxSteps: Number.POSITIVE_INFINITY });
  checkLimit('words from one expansion', words.length);
  if (words.length * pattern.length > maxLength) throw limitError('bytes of expanded text');
  return words.map((word) =>
    splitAtHoles(word).flatMap((piece, index, pieces) => {
      const part = index % 2 === 1 ? masked[Number(piece.replace(/\D/g, ''))] : piece ? literal(piece) : undefined;
      // bash reads `$a{b,c}` as `$ab $ac`; zsh does not.
      return part?.type === 'SimpleExpansion' && /^\w/.test(pieces[index + 1] ?? '') ? quoted(computed) : (part ?? []);
    }),
  );
}
