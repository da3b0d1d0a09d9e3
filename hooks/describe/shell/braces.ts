import type { WordPart } from 'unbash';
import { computed } from '../../model/holes.ts';
import { checkLimit, limitError, limits } from '../../model/limits.ts';
import type { Frame } from './state.ts';

const literal = (text: string): WordPart => ({ type: 'Literal', text, value: text, pos: 0, end: 0 });
const quoted = (value: string): WordPart => ({ type: 'SingleQuoted', text: value, value, pos: 0, end: 0 });

/** Expands `{a,b}` and `{1..3}`. All that is not brace syntax is masked by its index while the library works. */
export function expandBraces(frame: Frame, parts: readonly WordPart[]): (readonly WordPart[])[] {
  if (!parts.some((part) => part.type === 'BraceExpansion')) return [parts];
  const masked: WordPart[] = [];
  const mask = (part: WordPart): string => `\0${masked.push(part) - 1}\0`;
  const outline = (part: WordPart): string =>
    part.type === 'Literal'
      ? part.text.replace(/\\(.)|\0\w*\0|\$/gs, (whole, escaped) => mask(quoted(escaped ?? whole)))
      : mask(part);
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
    word.split('\0').flatMap((piece, index, pieces) => {
      const part = index % 2 === 1 ? masked[Number(piece)] : piece ? literal(piece) : undefined;
      // bash reads `$a{b,c}` as `$ab $ac`; zsh does not.
      return part?.type === 'SimpleExpansion' && /^\w/.test(pieces[index + 1] ?? '') ? quoted(computed) : (part ?? []);
    }),
  );
}
