import { placeholder } from '../../model/secrets.ts';
import { formatHits, keyLines, urlPasswords } from './formats.ts';
import { isGuessable, isMadeUp } from './guessable.ts';
import { maySaySecret, meaningOf, namesSetting } from './names.ts';
import { looksRandom } from './randomness.ts';

/** A named value in a secret file or, without `file`, in the environment. */
export interface Entry {
  name: string;
  value: string;
  file?: string;
}

/** A value to hide: all of an entry's, or the part of it that is secret. */
export interface Known extends Entry {
  source: string;
  /** A line of a private key shares stretches with the public key, so only the whole line counts. */
  isKeyLine: boolean;
}

/** `except` holds names, with `*` for any text. */
export function isLifted(name: string, except: string[]): boolean {
  const patternOf = (text: string): RegExp => new RegExp(`^${text.replace(/[^\w*]/g, '\\$&').replaceAll('*', '.*')}$`);
  return except.some((each) => patternOf(each).test(name));
}

/** `examples` is the text of the example files, which anyone can read. */
export function knownValues(entries: Entry[], examples: string, except: string[]): Known[] {
  const plain = new Set(entries.flatMap(({ name, value }) => (meaningOf(name) === 'secret' ? [] : value)));
  const isPublic = (value: string): boolean =>
    examples.includes(value) || (plain.has(value) && /^[a-z_-]+$/.test(value));
  const known = entries
    .filter(({ name }) => !isLifted(name, except))
    .flatMap((entry) => {
      const isKeyLine = entry.value.includes('PRIVATE KEY');
      const parts = isKeyLine ? keyLines(entry.value).map(({ value }): Part => [value]) : secretParts(entry);
      return parts.map(([value, part]): Known => ({ ...entry, value, source: sourceOf(entry, part), isKeyLine }));
    });
  return known.filter(({ value }) => !isPublic(value));
}

function sourceOf({ name, file }: Entry, part?: string): string {
  if (part) return `${part} in ${name}`;
  return /^[A-Z][A-Z\d_]*$/.test(name) ? name : `${name} in ${file?.slice(file.lastIndexOf('/') + 1) ?? 'environment'}`;
}

type Part = [value: string, part?: string];

const isUrl = (value: string): boolean => /^[\w+:.-]+:\/\//.test(value);

function secretParts({ name, value, file }: Entry): Part[] {
  if (value.includes('-----BEGIN')) return [];
  const meaning = meaningOf(name);
  // The environment holds many ids and hashes that are no secrets.
  const hidesNoise = meaning.endsWith('secret') || (meaning === 'unknown' && !!file);
  if (isUrl(value)) return [...credentialsIn(value), ...(hidesNoise ? noiseIn(value) : [])];
  const isNoise = value.length >= 12 && looksRandom(value) && !/\s|;.*=/.test(value);
  if (meaning !== 'secret' && !(hidesNoise && isNoise)) return credentialsIn(value);
  if (isGuessable(value) || (!file && /^[~.]?\/.*\//.test(value))) return [];
  const lines = value.includes('\n') ? value.split('\n').filter(looksRandom) : [];
  return [value.replace(/^(?:Bearer|Basic) /, ''), ...lines].map((text) => [text]);
}

/** Those in a URL, a connection string or JSON. */
function credentialsIn(value: string): Part[] {
  const passwords = [
    /^[\w+:.-]+:\/\/[^\s/:@]*:(.+)@[^@]*$/.exec(value)?.[1] ?? [],
    urlPasswords(value).map((hit) => hit.value),
  ].flat();
  const named = [...value.matchAll(/(?<![\w-])([\w-]+)(?:=|":\s*")([^&;\s"]+)/g)].flatMap(
    ([, name = '', text = '']): Part[] =>
      /^pwd$/i.test(name) || meaningOf(name) === 'secret' || (maySaySecret(name) && looksRandom(text))
        ? [[text, name]]
        : [],
  );
  const parts = [...passwords.map((password): Part => [password, 'password']), ...named];
  return parts.filter(([text]) => !isGuessable(text));
}

/** A webhook's path, or a token in place of the user's name. The host stays. */
function noiseIn(url: string): Part[] {
  const words = url.replace(/(\/\/(?:[^/]*@)?)[^/?#]*/, '$1').match(/[\w-]{16,}/g) ?? [];
  return words.filter((word) => looksRandom(word) && !isMadeUp(word)).map((word) => [word, 'token']);
}

const flag = /^(?:true|false|yes|no|on|off|[01])$/i;
const plainSetting = /^[\w.:/*, -]{1,200}$/;
const plainQuery = /^(?:[?&](?:schema|sslmode|ssl|charset|pgbouncer|connection_limit|\w+_timeout)=[\w-]+)*$/;

/** An entry as the agent may see it. When unsure, hide. */
export function shownLine(entry: Entry, examples: Entry[], except: string[]): string {
  const { name, value } = entry;
  const isAsInExample = examples.some((each) => each.name === name && each.value === value);
  const isHarmless = (text: string): boolean =>
    namesSetting(name) &&
    plainSetting.test(text) &&
    !text.split(/[/:,.]/).some(looksRandom) &&
    !/hook/i.test(name + text);
  if (value === '' || flag.test(value) || isLifted(name, except)) return `${name}=${value}`;
  if (isAsInExample ? formatHits(value).length === 0 : isHarmless(value)) return `${name}=${value}`;
  const [, start, end, query = ''] = /^([\w+]+:\/\/[\w.-]*:).+@([^@?]*)(\?.*)?$/.exec(value) ?? [];
  if (start && isHarmless(start + end) && plainQuery.test(query))
    return `${name}=${start}${placeholder(sourceOf(entry, 'password'))}@${end}${query}`;
  return `${name}=${placeholder(sourceOf(entry))}`;
}
