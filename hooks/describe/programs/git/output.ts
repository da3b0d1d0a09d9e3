import { computed, found, hole } from '../../../model/holes.ts';
import type { Command } from '../../../model/host.ts';
import { isListed } from '../../../model/word-list.ts';
import { readArgs } from '../args.ts';
import { workingTree } from './refs.ts';

/** With only these, the verbs below print nothing but commits and the names of refs. */
const revisionFlags = {
  format: '--format= --pretty=?',
  inert: `-0 -1 -2 -3 -4 -5 -6 -7 -8 -9 -n= -q -S= -G= --quiet --all --short=? --verify --abbrev-ref=? --abbrev=? --tags --always
    --fork-point --reverse --first-parent --merges --no-merges --follow --max-count= --max-parents= --since= --until= --author=
    --grep= --diff-filter= --show-current --symbolic-full-name`,
};

function printsRevisions(verb: string, words: string[]): boolean {
  const { unknown, values, has } = readArgs(words, revisionFlags);
  const printsHashes = has('format') && values('format').every((format) => /^(?:t?format:)?%[hH]$/.test(format));
  if (unknown.length > 0) return false;
  if (verb === 'branch') return words.join() === '--show-current';
  return verb === 'log'
    ? printsHashes
    : !has('format') && isListed(verb, 'merge-base rev-parse rev-list describe symbolic-ref');
}

/** What a git command that only looks prints, as far as a later command may depend on it. */
export function outputOf(command: Command): string {
  const [verb = '', ...words] = command.args;
  const line = command.args.join(' ');
  if (line === 'rev-parse --show-toplevel') return workingTree(command);
  if (/^ls-files(?: (?:-z|-o|--others|--exclude-standard))*$/.test(line)) return found;
  const listsSome = /^diff (?!.*--line).*--name-only|^ls-files(?: (?:-[zm]|--modified|--|[^-\s]\S*))+$/.test(line);
  if (listsSome) return `${found}/${hole('token')}`;
  // Like a variable of the user's, a revision is no flag, and may be empty.
  return printsRevisions(verb, words) ? hole('inherited') : computed;
}
