import { formatHits, type Hit, urlPasswords } from './mask/formats.ts';
import { meaningOf } from './mask/names.ts';
import { looksRandom } from './mask/randomness.ts';
import { replaceHits } from './mask/search.ts';

// For the log and for messages, where hiding too much costs little. Tool output is masked more sparingly.

export const hidden = '***';

type Span = Pick<Hit, 'start' | 'end'>;

const spanAt = (start: number, text: string): Span => ({ start, end: start + text.length });

/** `typed` are the credentials among the parsed words of the call that the text comes from. */
export function redact(text: string, typed: string[] = []): string {
  const spans = [
    ...typed.flatMap((value) => occurrences(text, value)),
    ...(/[=:<]|passw|identified|bearer/i.test(text)
      ? [...namedValues(text), ...urlPasswords(text).filter(isLiteral)]
      : []),
    ...(mayBeRandom(text) ? randomWords(text) : []),
    ...(/[\w+-]{20}/.test(text) ? formatHits(text).filter(isLiteral) : []),
  ];
  return spans.length > 0 ? replaceHits(text, spans, () => hidden) : text;
}

/** Spares a command of plain words the larger patterns. */
const mayBeRandom = (text: string): boolean => /[a-z]{12}|(?=[\w+!#%^*$-]{7})[a-z_-]*[A-Z\d]/.test(text);

const isLiteral = ({ value }: Hit): boolean => !/^\$[{(A-Z]/.test(value);

const longestTyped = 500;

/** A parsed word has lost its quotes and backslashes, so any may stand between its characters. */
function occurrences(text: string, value: string): Span[] {
  const characters = [...value.replace(/["'\\]/g, '').slice(0, longestTyped)].map((each) => each.replace(/\W/, '\\$&'));
  const end = value.length > longestTyped ? '.*' : String.raw`(?!\w)`;
  const pattern = new RegExp(String.raw`(?<=^|\W|-\w)${characters.join(`["'\\\\]*`)}${end}`, 'g');
  return characters.length > 0 ? [...text.matchAll(pattern)].map((match) => spanAt(match.index, match[0])) : [];
}

/** `NAME=`, `"name": `, `name => `, a header, or the words before a password in SQL. */
const naming =
  /(?<![\w.-])([\w.-]{2,80})\\*["']?\]?(?: ?(?:=>|:?=)(?!=) ?|:(?!\/\/) ?)|(?<![a-z])(?:password|password for \S+ =|identified(?: with \w+)? by|secret)[ (]+(?=[NE]?\\*["'])|\bbearer +|<(?:password|secret|token)>/gi;
const quotedOrBare = /[NE]?(\\*["'])(.*?)(?:\1|$)|(?:\\[^"'\n]|[^\s"'\\;&|)])+/my;
const restOfHeader = /(?:(?:basic|bearer|token|digest) +)?([^"'\\\n]+)/iy;

/** `key=name`, `session: 3` and a test's `PASS: ` are everywhere, and `STRIPE_KEY=` is not. */
function namesCredential(name: string, before: string): boolean {
  const meaning = meaningOf(name);
  if (meaning === 'perhaps-secret') return /[_-]|^sig/.test(name) || /^[?&]/.test(before);
  return /^pwd$/i.test(name) || (meaning === 'secret' && !before.endsWith('PASS: '));
}

function namedValues(text: string): Span[] {
  return [...text.matchAll(naming)].flatMap(({ 0: before, 1: name, index }) => {
    if (name && !namesCredential(name, text.slice(Math.max(0, index - 1), index + before.length))) return [];
    const pattern = /^(?:.*-)?(?:cookie|authorization): ?$/i.test(before) ? restOfHeader : quotedOrBare;
    pattern.lastIndex = index + before.length;
    const match = pattern.exec(text);
    if (!match) return [];
    const value = match.at(-1) ?? match[0];
    const isReference = /^(?:\w+=)?\$(?:[{(]|[A-Za-z_]\w*$)/.test(value) && match[1] !== "'";
    return !value || isReference || value === '[hidden:'
      ? []
      : spanAt(match.index + match[0].lastIndexOf(value), value);
  });
}

const path = /^(?:~|\.\.?|\$\{?\w+\}?)?\/|\.[a-z]{1,5}$/;
const isTimeFormat = (word: string): boolean => /^[+]?(?:%[A-Za-z][-_TZ]?)+$/.test(word);
const variableName = /^\$?[A-Z][A-Z\d]*(?:_[A-Z\d]+)+=?$|^\$[A-Z]+$/;
const base64 = /^[A-Za-z\d+/]{30,}=*$/;
/** Where a long hash names a commit, an image or a container. */
const namesObjects = /\b(?:git|gh|glab|jj|docker|podman)\s|sha\d+[:-]|\/(?:commits?|blob|tree)\//;

/** A path, a host, a hash of something, or the value of a name such as `--commit` or `userId`. */
function isShownHarmless(word: string, before: string, text: string): boolean {
  const hash = /^\^?([\da-f]+)(?:[~^]\d*)*$/.exec(word)?.[1] ?? '';
  if (hash && (hash.length <= 12 || ([40, 64].includes(hash.length) && namesObjects.test(text)))) return true;
  const name = /([\w-]+)\\?["']?[=: ] ?\\?["']?$/.exec(before)?.[1];
  return variableName.test(word) || (!!name && meaningOf(name) === 'public');
}

/** Numbers that belong to a name, as in `Float32Array` and `python3`. */
const technical = /25519|256|512|128|16|32|64|86|(?:python|sqlite|oauth|phase|shard|step|test|utf|web)\d+/gi;

/** What people make when a form demands a digit or a mark: `Winter2031`, `Passw0rd!`, `hunter2`, `Maple-Syrup-42`. */
function looksLikePassword(word: string): boolean {
  const rest = word.replace(technical, '-');
  const isOneWord = /^[A-Za-z\d!#*%^$]+$/.test(rest);
  if (!isOneWord) return /^[A-Z][a-z]+(?:[-_][A-Z]?[a-z]+)*[-_]?\d{2,}!?$/.test(rest) && word === rest;
  return /[a-z]{4}[\d!#]*\d|\d[a-z]{4}|[a-z]\d[a-z]{2}.*[\d!]/i.test(rest) && /[a-z]{2}/.test(rest);
}

function randomWords(text: string): Span[] {
  return [...text.matchAll(/[\w+/.~$%{}!#^*-]{7,}=*/g)].flatMap(({ 0: word, index }) => {
    const isUrl = word.startsWith('//');
    // A key in base64 has slashes too, and may start with one.
    const isBase64 = !isUrl && base64.test(word) && looksRandom(word.slice(0, 12));
    if (!isUrl && !isBase64 && path.test(word)) return [];
    const host = isUrl && !/^[^\s/]*@/.test(text.slice(index + 2, index + 999)) ? word.search(/(?<=.{3})\/|$/) : 0;
    return [...word.matchAll(isBase64 ? /.+/g : /(?!-)[\w+%~!#^*$-]{7,}=*/g)].flatMap(({ 0: part, index: at }) => {
      const start = index + at;
      const isRandom = at >= host && (looksRandom(part) || looksLikePassword(part)) && !isTimeFormat(part);
      return isRandom && !isShownHarmless(part, text.slice(Math.max(0, start - 40), start), text)
        ? spanAt(start, part)
        : [];
    });
  });
}

/** Escapes control characters and direction overrides, so that text cannot drive the terminal it is printed on. */
export function printable(text: string): string {
  return text.replace(/[^ -~\u00a0-\u200d\u2010-\u2027\u202f-\u2065\u206a-\uffff]/g, (character) =>
    character === '\n' ? '\\n' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
