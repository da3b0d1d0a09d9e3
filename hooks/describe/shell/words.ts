import type { Word, WordPart } from 'unbash';
import { computed, hole, isKnown, loosen } from '../../model/holes.ts';
import { arithmeticValue } from './arithmetic.ts';
import { expandBraces } from './braces.ts';
import { doubt, type Frame, isZsh, spend } from './frame.ts';
import { expandGlob } from './globs.ts';
import { joined, parameterValue, plainValue } from './parameters.ts';
import { assigned, variableValue } from './variables.ts';
import { processSubstitution, substitute } from './walk.ts';

/** `variable` and `command` are unquoted results, which are split into words. `break` ends a word of `"$@"`. */
export interface Piece {
  text: string;
  mode: 'literal' | 'quoted' | 'glob' | 'variable' | 'command' | 'break';
}

/** The words that a word becomes. */
export function expandWord(frame: Frame, word: Word): string[] {
  if (!word.parts && word.text[0] !== '~' && word.text[0] !== '=') return [word.value];
  const alternatives = expandBraces(frame, partsOf(word)).map((parts) => fieldsOf(frame, withTilde(frame, parts)));
  // zsh expands braces after it splits, and keeps the empty words.
  const hasBraces = partsOf(word).some((part) => part.type === 'BraceExpansion');
  if (
    hasBraces &&
    ((/\{,|,[,}]/.test(word.text) && word.parts?.length === 1) || alternatives.some((fields) => fields.length !== 1)) &&
    isZsh(frame)
  )
    return [hole('loose')];
  return alternatives.flat().flatMap((field) => wordsOf(frame, field));
}

/** A word where nothing is split or globbed: an assignment, a here-string, an operand of `case`. */
export function expandText(frame: Frame, word: Word): string {
  return textOf(frame, piecesOf(frame, word));
}

/** Parts that are read as if in double quotes, as in a heredoc. */
export function partsText(frame: Frame, parts: readonly WordPart[]): string {
  return textOf(frame, expandParts(frame, parts, true));
}

export function piecesOf(frame: Frame, word: Word): Piece[] {
  return withTilde(frame, partsOf(word));
}

function partsOf(word: Word): readonly WordPart[] {
  return word.parts ?? [{ type: 'Literal', text: word.text, value: word.value, pos: word.pos, end: word.end }];
}

function textOf(frame: Frame, pieces: Piece[]): string {
  const text = pieces.map((piece) => (piece.mode === 'break' ? ' ' : piece.text)).join('');
  spend(frame.shell, 'bytes of expanded text', text.length);
  return text;
}

function withTilde(frame: Frame, parts: readonly WordPart[]): Piece[] {
  const pieces = expandParts(frame, parts, false);
  const [first] = parts;
  // zsh also expands a tilde that follows something empty.
  const firstText = pieces.find((piece) => piece.text);
  if (firstText !== pieces[0] && firstText?.mode === 'literal' && /^[~=]/.test(firstText.text) && isZsh(frame))
    return [{ text: computed, mode: 'quoted' }];
  if (first?.type !== 'Literal') return pieces;
  // zsh turns `=name` into the path of that program.
  if (/^=\w/.test(first.text) && isZsh(frame)) return [{ text: computed, mode: 'quoted' }];
  const prefix = /^~[\w.+-]*(?::[^/]*)?(?=\/|$)/.exec(first.text)?.[0];
  if (!prefix || (prefix === first.text && parts.length > 1 && !prefix.includes(':') && !isZsh(frame))) return pieces;
  if (prefix === first.text && parts.length > 1) return [{ text: computed, mode: 'quoted' }];
  const folder =
    prefix === '~' || prefix === '~+' ? String(variableValue(frame, prefix === '~' ? 'HOME' : 'PWD')) : computed;
  return pieces.with(0, { text: folder + first.value.slice(prefix.length), mode: 'quoted' });
}

function expandParts(frame: Frame, parts: readonly WordPart[], inQuotes: boolean): Piece[] {
  const result = (value: string | string[], mode: Piece['mode']): Piece[] =>
    [value].flat().flatMap((text, index): Piece[] => {
      const piece: Piece = { text, mode: inQuotes ? 'quoted' : mode };
      return index > 0 ? [{ text: '', mode: 'break' }, piece] : [piece];
    });
  const variable = (part: WordPart, value: string | string[]): Piece[] =>
    result(
      inQuotes && Array.isArray(value) && /^\$\{?(?:\*|\w+\[\*)/.test(part.text) ? joined(frame, value) : value,
      'variable',
    );
  return parts.flatMap((part, index): Piece[] => {
    switch (part.type) {
      case 'Literal':
        return result(part.value, 'literal');
      case 'SingleQuoted':
        return result(part.value, 'quoted');
      case 'AnsiCQuoted':
        return result(
          isKnown(part.value) && !/\\(?:x0?0|0+|u0+|c@)(?![1-9a-f])/i.test(part.text) ? part.value : computed,
          'quoted',
        );
      case 'DoubleQuoted':
      case 'LocaleString':
        if (part.type === 'LocaleString') doubt(frame, 'bash and zsh read $"…" differently.');
        return part.parts.length > 0 ? expandParts(frame, part.parts, true) : result('', 'quoted');
      case 'SimpleExpansion': {
        // zsh reads `$a[1]` as a subscript, `$a:h` as a modifier, `$#a` as a length, and `$aé` as one name.
        const next = parts[index + 1];
        const isModified = /^(?:[[\u0080-\uffff]|:[aAcefFghlPqQrstuwWx&])/.test(
          next?.type === 'Literal' || next?.type === 'Glob' ? next.text : '',
        );
        const isLength = part.text === '$#' && next !== undefined;
        return variable(
          part,
          (isModified || isLength) && isZsh(frame) ? computed : plainValue(frame, part.text.slice(1)),
        );
      }
      case 'ParameterExpansion':
        return variable(part, parameterValue(frame, part));
      case 'CommandExpansion':
        if (part.text.startsWith('${')) doubt(frame, `${part.text} can change this shell's variables.`);
        return result(substitute(frame, part.script), 'command');
      case 'ArithmeticExpansion':
        return result(arithmeticValue(frame, part.expression), 'quoted');
      case 'ProcessSubstitution':
        return result(processSubstitution(frame, part), 'quoted');
      case 'Glob':
        return result(part.parts ? `[${partsText(frame, part.parts)}]` : part.text, 'glob');
      case 'ExtendedGlob':
        partsText(frame, part.parts ?? []);
        doubt(frame, `${part.text} is a glob qualifier in zsh, which can run a command.`);
        return part.operator === '!' ? result('*', 'glob') : result(computed, 'quoted');
      default:
        return result(part.parts ? `{${partsText(frame, part.parts)}}` : part.text, 'literal');
    }
  });
}

function fieldsOf(frame: Frame, pieces: Piece[]): Piece[][] {
  const fields: Piece[][] = [[]];
  for (const piece of pieces) {
    if (piece.mode === 'break') fields.push([]);
    else if (piece.mode !== 'variable' && piece.mode !== 'command') fields.at(-1)?.push(piece);
    else {
      for (const [index, part] of split(frame, piece).entries()) {
        if (index > 0) fields.push([]);
        if (part.text) fields.at(-1)?.push(part);
      }
    }
  }
  return fields.filter((field) => field.length > 0);
}

function wordsOf(frame: Frame, field: Piece[]): string[] {
  const text = textOf(frame, field);
  if (!field.some((piece) => piece.mode === 'glob')) return [text];
  const escaped = field.map((piece) =>
    piece.mode === 'glob' ? piece.text : piece.text.replace(/[!-,:-@[-^`{-~]/g, '\\$&'),
  );
  return expandGlob(frame, escaped.join(''));
}

/** bash splits and globs every unquoted result. zsh only splits the output of a command. */
function split(frame: Frame, piece: Piece): Piece[] {
  const text = loosen(piece.text);
  const separators = String(assigned(frame, 'IFS') ?? ' \t\n');
  const splits = !isKnown(separators) || [...separators].some((separator) => text.includes(separator));
  if (!splits && !/[*?[]/.test(text)) return [{ text, mode: 'quoted' }];
  const zsh = isZsh(frame);
  if (zsh && piece.mode === 'variable') return [{ text, mode: 'quoted' }];
  if (splits && !/^[ \t\n]+$/.test(separators)) return [{ text: hole('loose'), mode: 'quoted' }];
  const words = splits ? text.split(new RegExp(`[${separators}]+`)) : [text];
  return words.map((word) => ({ text: word, mode: !zsh && /[*?[]/.test(word) ? 'glob' : 'quoted' }));
}
