import type { TestBinaryExpression, TestExpression } from 'unbash';
import { isKnown } from '../../model/holes.ts';
import { noteTest } from './disk.ts';
import type { Frame, Outcome } from './frame.ts';
import { patternOf } from './parameters.ts';
import { expandText } from './words.ts';

/** Undefined where it cannot be told. */
type Truth = boolean | undefined;

const not = (truth: Truth): Truth => (truth === undefined ? undefined : !truth);

function compared(left: string, operator: string, right: string): Truth {
  if (/^(?:==?|!=)$/.test(operator)) return (left === right) === (operator !== '!=');
  // A leading zero makes a number octal.
  if (![left, right].every((number) => /^(?:0|[1-9]\d*)$/.test(number))) return undefined;
  const order = Math.sign(Number(left) - Number(right));
  return new Map([
    ['-eq', order === 0],
    ['-ne', order !== 0],
    ['-lt', order < 0],
    ['-le', order <= 0],
    ['-gt', order > 0],
    ['-ge', order >= 0],
  ]).get(operator);
}

function truthOf(words: string[]): Truth {
  const [first = '', second = '', third = ''] = words;
  if (words.length <= 1) return first !== '';
  if (words.length === 2 && (first === '-z' || first === '-n')) return (second === '') === (first === '-z');
  if (words.length === 7 && (words[3] === '-o' || words[3] === '-a')) {
    const sides = [truthOf(words.slice(0, 3)), truthOf(words.slice(4))];
    return sides.includes(undefined) ? undefined : words[3] === '-o' ? sides.includes(true) : !sides.includes(false);
  }
  if (first === '!' && words.length !== 3) return words.length <= 4 ? not(truthOf(words.slice(1))) : undefined;
  if (first === '!' && /^-[zn]$/.test(second)) return not(truthOf(words.slice(1)));
  return words.length === 3 ? compared(first, second, third) : undefined;
}

/** The result of `[ … ]`, on strings that are known. */
export function testResult(frame: Frame, words: string[]): Truth {
  noteTest(frame, words);
  return words.every(isKnown) ? truthOf(words) : undefined;
}

/** In `[[ … ]]`, the right side of `==` is a pattern. Of regular expressions, only a list of whole words is followed. */
function matched(frame: Frame, { left, operator, right }: TestBinaryExpression): Truth {
  const subject = expandText(frame, left);
  if (/^(?:==?|!=)$/.test(operator)) {
    const pattern = patternOf(frame, right);
    return pattern && isKnown(subject) ? pattern.test(subject) === (operator !== '!=') : undefined;
  }
  const other = expandText(frame, right);
  if (!isKnown(subject + other)) return undefined;
  if (operator !== '=~') return compared(subject, operator, other);
  return /^\^\(([\w|-]+)\)\$$/.exec(right.text)?.[1]?.split('|').includes(subject);
}

/** `[[ … ]]`. Each operand is read, since it may run a command. */
export function testOutcome(frame: Frame, node: TestExpression): Outcome {
  switch (node.type) {
    case 'TestGroup':
      return testOutcome(frame, node.expression);
    case 'TestNot': {
      const { succeeds } = testOutcome(frame, node.operand);
      return { succeeds: node.negations.length % 2 === 1 ? not(succeeds) : succeeds };
    }
    case 'TestUnary':
      return { succeeds: testResult(frame, [node.operator, expandText(frame, node.operand)]) };
    case 'TestBinary':
      return { succeeds: matched(frame, node) };
    default: {
      const truths = node.operands.map((operand) => testOutcome(frame, operand).succeeds);
      const decisive = node.operator === '||';
      return { succeeds: truths.includes(decisive) ? decisive : truths.includes(undefined) ? undefined : !decisive };
    }
  }
}
