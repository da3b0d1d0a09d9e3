import { prints } from '../../model/effects.ts';
import { every } from '../../model/holes.ts';
import type { Program } from '../../model/host.ts';
import { kills, listingOf, processNames } from '../programs/listings.ts';
import { settled } from '../programs/program.ts';

/** The names in a WMI filter, if it asks for nothing else: `name='node.exe' or name like 'python%'`. */
export function namesInFilter(filter: string): string[] {
  const test = /\b(?:name|caption)\s*(?:=|like)\s*["']?([^"'\s)]+)/gi;
  return /\band\b/i.test(filter) ? [] : [...filter.matchAll(test)].map(([, name = '']) => name);
}

/** The images that `/IM` and `/FI` pick. Git Bash needs its slashes doubled. */
function imagesIn(words: string[]): string[] {
  const after = (flag: RegExp): string[] => words.filter((_, index) => flag.test(words[index - 1] ?? ''));
  const filters = after(/^(?:\/+|-)fi$/i);
  if (filters.some((filter) => /^(?:pid|windowtitle|services|modules|memusage|status) eq|[gl][te] /i.test(filter)))
    return [];
  const named = [...after(/^(?:\/+|-)im$/i), ...filters.flatMap((each) => /^imagename eq (.*)/i.exec(each)?.[1] ?? [])];
  return named.length === 0 && filters.some((filter) => /^username eq/i.test(filter)) ? [''] : named;
}

function killer(names: string, patternsIn: (words: string[]) => string[]): Program {
  return { names, describe: ({ args }) => [settled(args), ...kills(patternsIn(args).flatMap(processNames))] };
}

export const windowsProcessTools: Program[] = [
  killer('taskkill', imagesIn),
  killer('tskill pskill', (words) => words.filter((word) => /^[a-z]/i.test(word))),
  killer('wmic', (words) => {
    const line = words.join(' ');
    return /\b(?:win32_)?process\b.*\b(?:delete|call terminate)\b/i.test(line) ? namesInFilter(line) : [];
  }),
  {
    names: 'tasklist',
    describe({ args }) {
      const isFiltered = args.some((word) => /^\/+fi$/i.test(word));
      return [settled(args), prints(`${isFiltered ? listingOf(imagesIn(args)) : every()}\n`)];
    },
  },
];
