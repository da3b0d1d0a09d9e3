import { type Effect, files } from '../../model/effects.ts';
import type { Fact } from '../../model/facts.ts';

/** The value of such a flag is a file that the program loads for itself or leaves out, or is no file at all. */
const usesWithoutShowing =
  /env|exclude|ignore|key|cert|identity|credential|config|ssl|tls|secret|keystore|title|body$|message|name|search|grep|filter|^-[imkx]$|^-CA/i;
/** These hand a file's content on, whatever else their name says. */
const takesContent = /^--(?:from-|set-file)/;
const longestPath = 1000;

/** The path that a word may hold, alone or as in `--flag=path`, `name=@path` and `--from-file=name=path`. */
function pathIn(word: string, before: string | undefined): string | undefined {
  const [, attached, value = ''] = /^(?:(-?[\w-]+)=(?:[\w.-]+=)?)?(?:@|fileb?:\/\/)?(.*)$/s.exec(word) ?? [];
  const isOwnFlag = attached !== undefined && (attached[0] === '-' || !takesContent.test(before ?? ''));
  const flag = (isOwnFlag ? attached : before?.match(/^-[^=]+$/)?.[0]) ?? '';
  const isPath = value.length < longestPath && !/^-|\n|:\/\//.test(value) && (!/\s/.test(value) || value[0] === '/');
  return isPath && (takesContent.test(flag) || !usesWithoutShowing.test(flag)) ? value : undefined;
}

/** The arguments that may be paths, and that none of these effects accounts for. */
export function mentions(args: string[], effects: Effect[] = []): Fact[] {
  const accounted = new Set<string>();
  for (const effect of effects) {
    if (effect.kind === 'file') accounted.add(effect.path);
    if (effect.kind === 'exec' || effect.kind === 'settled') for (const word of effect.words) accounted.add(word);
  }
  const paths = args.map((word, index) => (accounted.has(word) ? undefined : pathIn(word, args[index - 1])));
  return files(
    'mention',
    paths.filter((path) => path && !accounted.has(path)),
  );
}
