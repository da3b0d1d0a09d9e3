import { pathFields } from '../../hooks/describe/tools.ts';
import type { Call } from '../../hooks/model/call.ts';
import type { Parts } from '../../hooks/model/host.ts';
import { type Budget, checkLimit, limits, takeSteps } from '../../hooks/model/limits.ts';
import * as glob from '../../hooks/paths/glob.ts';

// Nothing can interrupt a mod, and Claude Code waits for it. A call that would take long is left to the Node guard.

/** For all the rounds of one call. The limits bound the work between two steps. */
export function newBudget(): Budget {
  return {
    stepsLeft: 4000,
    limits: {
      'command bytes': 8000,
      'bytes in an included file': 100_000,
      'bytes of expanded text': 30_000,
      'levels of nesting': 30,
      'commands run': 500,
      'words from one expansion': 300,
    },
  };
}

export function leftToNode(): never {
  throw new Error('left to the Node guard');
}

/** Reading this much text counts as one step. */
export const bytesPerStep = 100;

/** All of a call's input may be taken apart as a command is, except what a file tool writes. */
export function chargeFor({ tool, input }: Call): void {
  const [pathField] = pathFields[tool] ?? [];
  const whole = JSON.stringify(input);
  takeSteps(whole.length / bytesPerStep);
  checkLimit('command bytes', (pathField ? String(input[pathField]) : whole).length);
}

const mostStars = 2;

/** A glob becomes a regular expression, which backtracks through a name once more for each star or group. */
function chargeToCompile(pattern: string): void {
  const isCostly = (segment: string): boolean => (segment.match(/\*+|\(/g)?.length ?? 0) > mostStars;
  takeSteps(pattern.split('/').some(isCostly) ? Number.POSITIVE_INFINITY : 5);
}

/** The glob libraries check no limits themselves. */
export const budgetedGlob: ReturnType<Parts['glob']> = {
  expandBraces(pattern, given) {
    const max = limits['words from one expansion'] + 1;
    const words = glob.expandBraces(pattern, { ...given, max });
    checkLimit('words from one expansion', words.length);
    takeSteps(words.length);
    return words;
  },
  matchesConfigGlob(path, pattern, ignoreCase) {
    chargeToCompile(pattern);
    return glob.matchesConfigGlob(path, pattern, ignoreCase);
  },
  segmentMatcher(segment) {
    chargeToCompile(segment);
    const matches = glob.segmentMatcher(segment);
    return (name) => {
      takeSteps(name.length / 10);
      return matches(name);
    };
  },
};
