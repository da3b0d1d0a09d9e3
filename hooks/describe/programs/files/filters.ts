import type { FileLook } from '../../../model/file-facts.ts';
import { isKnown } from '../../../model/holes.ts';
import { isListed } from '../../../model/word-list.ts';
import { readArgs } from '../args.ts';

// How much of its input a filter prints.

const searchFlags = {
  tally: '-c -q -l --count --count-matches --quiet --silent --files-with-matches --files-without-match',
  /** To ripgrep, this follows links. */
  lacking: '-L',
  only: '-o --only-matching',
  pattern: '-e= --regexp=',
  other: '-f= -A= -B= -C= -m= -g= -t= -d= -D= --file= --include= --exclude= --exclude-dir= --glob= --label= --replace=',
  shows: '--json --passthru --passthrough',
};

/** `^[A-Z_]*=`, `^[^=]+` and the like, which stop at the first `=`. */
const namePattern = /^\^(?:(?:\w|\[[A-Za-z0-9_.-]+\]|\[\^[#\s]*=[#\s]*\]|\\w)(?:[*+]|\\\+)?)+=?$/;
/** `s/=.*` then a replacement that brings nothing of the value back. */
const dropsValue = /^s([/|#,])=\.(?:\*|\\?\+)\$?\1[^&\\/|#,]*\1g?$/;

function searchShows(name: string, words: string[]): FileLook['shows'] {
  // The value of ripgrep's `-r` is a replacement.
  const args = readArgs(words, { ...searchFlags, replacement: name === 'rg' ? '-r= -E=' : '' });
  if (args.has('shows') || args.has('replacement')) return undefined;
  if (args.has('tally') || (args.has('lacking') && name !== 'rg')) return 'nothing';
  const patterns = args.has('pattern') ? args.values('pattern') : args.operands.slice(0, 1);
  return args.has('only') && !args.has('other') && patterns.every((each) => namePattern.test(each))
    ? 'names'
    : undefined;
}

function keepsNames(name: string, words: string[]): boolean {
  const text = words.join('\n');
  if (name === 'cut') {
    const args = readArgs(words, { delimiter: '-d= --delimiter=', fields: '-f= --fields=', inert: '-s' });
    return args.value('delimiter') === '=' && args.values('fields').join() === '1' && args.unknown.length === 0;
  }
  if (name === 'awk') return /^-F\n?=\n(?:\/[^/\n]*\/|!\/\^#\/|NF|[ &])*\{ ?print \$1;? ?\}(?:\n[^-]|$)/.test(text);
  const args = readArgs(words, { inert: '-E -r' });
  return name === 'sed' && args.unknown.length === 0 && dropsValue.test(args.operands[0] ?? '');
}

const searchers = 'grep egrep fgrep ggrep rg';

/** Undefined if it may print any of it. */
export function shownBy([name = '', ...words]: string[]): FileLook['shows'] {
  if (name === 'wc') return words.some((word) => word.startsWith('--f')) ? undefined : 'nothing';
  if (isListed(name, searchers)) return searchShows(name, words);
  return isListed(name, 'cut awk sed') && words.every(isKnown) && keepsNames(name, words) ? 'names' : undefined;
}

export function namesFiles([name = '', ...words]: string[]): boolean {
  return (
    isListed(name, searchers) &&
    readArgs(words, searchFlags).flags.some(({ spelling }) => /^-[lL]|^--files/.test(spelling))
  );
}

/** It prints lines of its input whole, and does nothing else with them. */
export function selectsLines([name = '', ...words]: string[]): boolean {
  if (isListed(name, searchers)) return !readArgs(words, searchFlags).has('only');
  return isListed(name, 'cat sort uniq head tail') && !words.some((word) => /^(?:-c|--bytes)/.test(word));
}

/** It prints its input in some form, where another program would use it. */
export function passesOn(words: string[]): boolean {
  const filters = `${searchers} cat sort uniq head tail cut awk gawk sed tr jq gojq yq base64 xxd od tee column less more fold
    paste rev nl bat python node perl ruby`;
  const isEcho = words[0] === 'xargs' && (words.length === 1 || words.includes('echo'));
  return isEcho || (isListed(words[0] ?? '', filters) && !shownBy(words));
}
