import type { RunFact } from '../model/origin.ts';

export function wordsOf(pattern: string): string[] {
  return pattern.trim().split(/\s+/);
}

/**
 * What loosens a verdict matches `exactly`: the command begins with these words. What tightens one matches `loosely`,
 * so that `fly deploy` also finds `fly -a shop deploy`.
 */
export function matchesCommand(run: RunFact, pattern: string, how: 'exactly' | 'loosely'): boolean {
  const [name = '', ...wanted] = wordsOf(pattern);
  const [actualName, ...args] = run.words;
  if (actualName !== name.slice(name.lastIndexOf('/') + 1)) return false;
  const isSameFile =
    !run.localPath || (run.localPath.replace(/^\.\//, '') === name.replace(/^\.\//, '') && name.includes('/'));
  if (how === 'exactly') return isSameFile && wanted.every((word, index) => args[index] === word);
  const isFlag = (word: string | undefined): boolean => word?.startsWith('-') ?? false;
  if (!wanted.filter(isFlag).every((flag) => args.some((arg) => arg.split('=')[0] === flag || arg === flag)))
    return false;
  const operands = wanted.filter((word) => !isFlag(word));
  let next = 0;
  for (const [index, arg] of args.entries()) {
    if (next === operands.length) break;
    if (arg === operands[next]) next++;
    else if (!isFlag(arg) && !isFlag(args[index - 1])) return false;
  }
  return next === operands.length;
}
