import type { SecretPlace } from '../../hooks/model/secrets.ts';
import { isFixture, isSecret } from '../../hooks/paths/secret-files.ts';

// A value that is in a committed file is public: hiding it would break work on that file, and protect nothing.

/** If git takes longer, the values stay hidden. */
export const searchMilliseconds = 3000;

/** The values go in on standard input, where no other process can see them. */
export function searchFor(values: string[]): { args: string[]; stdin: string } {
  const args = ['grep', '--no-color', '--no-line-number', '--no-column', '-IFoz', '-f', '-', 'HEAD'];
  return { args, stdin: `${values.map((value) => value.split('\n')[0] || value.trim()).join('\n')}\n` };
}

/** The values that the search found. A secret file that was committed is still secret, unless it is for tests. */
export function committedIn(output: string, place: SecretPlace): Set<string> {
  const matches = output.split('\n').map((line) => line.slice('HEAD:'.length).split('\0'));
  const isOpen = (path: string): boolean => isFixture(path, place) || !isSecret(path, place);
  return new Set(matches.flatMap(([path = '', value]) => (value && isOpen(`${place.root}/${path}`) ? value : [])));
}
