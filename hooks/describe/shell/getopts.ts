import { isKnown } from '../../model/holes.ts';
import type { Builtin } from './frame.ts';
import { bind } from './trail.ts';
import { assign, assigned, variableValue } from './variables.ts';

/** Where the next letter is in a word such as `-fv`. The shell keeps this to itself, so no variable has the name. */
const letterIndex = 'OPTIND letter';

/** `getopts` in a script whose arguments are known. Undefined where it cannot be followed, or reports an error. */
export const nextOption: Builtin = (frame, [letters = '', name = '', ...given]) => {
  const args = given.length > 0 ? given : variableValue(frame, '@');
  const index = Number(assigned(frame, 'OPTIND') || 1);
  const at = Number(assigned(frame, letterIndex) ?? 1);
  const isFollowed = frame.scripted && Array.isArray(args) && /^\w+$/.test(name) && isKnown(letters);
  if (!isFollowed || Number.isNaN(index + at) || !args.every(isKnown)) return undefined;
  const moveTo = (word: number, letter: number, option: string, value = ''): void => {
    bind(frame.shell, letterIndex, { value: String(letter), level: frame.level });
    assign(frame, 'OPTIND', String(word));
    assign(frame, 'OPTARG', value);
    assign(frame, name, option);
  };
  const word = args[index - 1] ?? '';
  if (!/^-./.test(word) || word === '--') {
    moveTo(index + Number(word === '--'), 1, '?');
    return { succeeds: false };
  }
  const [letter = '', rest] = [word[at], word.slice(at + 1)];
  const isDeclared = /^\w$/.test(letter) && letters.includes(letter);
  if (isDeclared && letters.includes(`${letter}:`)) {
    const value = rest || args[index];
    if (value === undefined) return undefined;
    moveTo(index + (rest ? 1 : 2), 1, letter, value);
  } else moveTo(rest ? index : index + 1, rest ? at + 1 : 1, isDeclared ? letter : '?', isDeclared ? '' : letter);
  return { succeeds: true };
};
