import { type Fact, isChange } from '../model/facts.ts';
import { splitAtHoles } from '../model/holes.ts';
import { isListed } from '../model/word-list.ts';
import { isDotenv } from '../paths/secret-files.ts';
import { maySaySecret, meaningOf } from './mask/names.ts';

// The credentials in a call, going by where they stand among its parsed words. Quotes, line breaks, variables and
// wrappers such as sudo or ssh make no difference here.

/** Flags whose spelling does not say that they take a password. One that ends in `+` takes it only when attached. */
const passwordFlags: [programs: RegExp, flags: string][] = [
  [/^(?:mysql|mariadb|mycli|7z|rar|unrar)/, '-p+'],
  [/^(?:sshpass|mongo|cqlsh|cypher-shell|influx|xfreerdp|rdesktop|wsadmin|useradd|usermod)/, '-p'],
  [/^(?:sqlcmd|osql|bcp|isql|tsql|zip|unzip|mosquitto_|ipmitool|ssh-keygen)/, '-P -N'],
  [/^(?:redis|valkey|keydb)-/, '-a'],
  [/^ldap/, '-w -s'],
  [/^openssl$/, '-k -K -hmac -passin -passout'],
  [/^snmp/, '-c -A -X'],
  [/^security$/, '-w -p -P -k'],
  [/^curl$/, '-b'],
];

/** These take `user:password`, or Samba's `user%password`. */
const loginFlag = /^(?:-[a-zA-Z]*u|-[aU]|--(?:user|proxy-user|auth|login|basic-auth|creds))$/;

const storesSecrets =
  /(?:^|[:_-])(?:secrets?|secretsmanager|(?:key)?vault|kv|ssm|credentials?|keys?|env|vars|variables?)(?:$|:)|^config:/;
const valueFlag = /^(?:-[bd]|--(?:body|value|data|from-literal|secret-string|plaintext|string-value|text))$/;
const signsIn = /^(?:log[io]n|signin|sign-in|auth|authenticate|unseal|unlock)$/;
const takesPasswordLast = /^(?:htpasswd|mosquitto_passwd|wpa_passphrase|mkpasswd|chpasswd)$|_password$|^add_user$/;
const readsCredential =
  /pass(?:w|phrase)|secret|token|log[io]n|credential|auth|keyring|cryptsetup|vault|^pass$|^kinit$|^-S$/;

const isFlag = (word: string): boolean => word[0] === '-';
const valueIn = (word: string): string => /^[\w.-]+=(.*)/s.exec(word)?.[1] ?? word;

/** Each flag with the value that it would have, attached or not. */
function flagValues(args: string[]): [flag: string, value: string, isAttached: boolean][] {
  return args.flatMap((word, index): [string, string, boolean][] => {
    if (!isFlag(word)) return [];
    const next = args[index + 1] ?? '-';
    const [, flag, value] = /^(--[\w.-]+)=(.*)/s.exec(word) ?? /^(-\w)(.+)/s.exec(word) ?? [];
    const attached: [string, string, boolean][] = flag && value ? [[flag, value, true]] : [];
    return isFlag(next) || word.includes('=') ? attached : [...attached, [word, next, false]];
  });
}

function inFlags([program = '', ...args]: string[], verbs: string[]): string[] {
  const own = passwordFlags.find(([programs]) => programs.test(program))?.[1] ?? '';
  const [isStore, isLogin] = [storesSecrets, signsIn].map((pattern) => verbs.some((verb) => pattern.test(verb)));
  return flagValues(args).flatMap(([flag, value, isAttached]) => {
    const isNamed = flag.length > 3 && meaningOf(flag) === 'secret' && !flag.startsWith('--no-');
    const isOwn = isListed(flag, own) || (isAttached && isListed(`${flag}+`, own));
    if (isNamed || isOwn || (isLogin && /^-[ptk]$/.test(flag))) return value;
    if (isStore && valueFlag.test(flag)) return flag === '--from-literal' ? valueIn(value) : value;
    if (!loginFlag.test(flag) || value.includes('://') || /^\d+:\d+$/.test(value)) return [];
    // With nothing after the colon, the name is the key.
    const [, user, password] = /^([^\s:%]*)[:%](.*)/s.exec(value) ?? [];
    return password || user || [];
  });
}

function inOperands([program = '', ...args]: string[], verbs: string[]): string[] {
  const sets = args.findIndex((word) => /(?:^|:)(?:set|add|put|create|config|write)$/i.test(word));
  const setsValue = sets >= 0 || program === 'setx';
  const isStore = setsValue && verbs.some((verb) => storesSecrets.test(verb));
  const afterName = args.filter((word, index) => {
    const before = args[index - 1] ?? '';
    const isCommand =
      /^(?:AUTH|password|authtoken|add-authtoken)$/.test(before) && program !== 'grep' && program !== 'rg';
    const isSetting = setsValue && index > sets + 1 && /^[\w.:/@-]+$/.test(before) && maySaySecret(before);
    return !isFlag(word) && !isFlag(before) && (isSetting || (isCommand && index === args.length - 1));
  });
  const pairs = isStore ? args.flatMap((word) => /^[A-Za-z_][\w.-]*=(.*)/s.exec(word)?.[1] ?? []) : [];
  const last = [program, ...verbs].some((word) => takesPasswordLast.test(word)) ? args.slice(1).slice(-1) : [];
  const oracle = /^(?:sqlplus|sql|rman|(?:exp|imp)(?:dp)?)$/.test(program) ? args : [];
  return [...afterName, ...pairs, ...last, ...oracle.flatMap((word) => /^\w+\/([^@]+)/.exec(word)?.[1] ?? [])];
}

/** What echo and printf send to a program that reads a credential, and what any program puts in a dotenv file. */
function inText(runs: string[][], facts: Fact[]): string[] {
  const isPrinter = ([program]: string[]): boolean => program === 'echo' || program === 'printf';
  const feeds = (words: string[], next: string[] = []): boolean =>
    isPrinter(words) &&
    !isPrinter(next) &&
    !/grep|^rg$|^git$/.test(next[0] ?? '') &&
    next.slice(0, 8).some((word) => readsCredential.test(word) || storesSecrets.test(word));
  const sources = new Set(facts.flatMap((fact) => (isChange(fact) && isDotenv(fact.path) ? [fact.source] : [])));
  const intoDotenv = sources.size > 0 ? runs.filter((words) => isPrinter(words) || words[0] === 'sed').flat() : [];
  return [
    ...runs.flatMap((words, index) =>
      feeds(words, runs[index + 1]) ? words.slice(1).filter((word) => !/^-\w$|%s/.test(word)) : [],
    ),
    ...intoDotenv.flatMap((word) =>
      [...word.matchAll(/\w=["']?((?:(?!\\n)[^\n"'|])+)/g)].map(([, value = '']) =>
        value.replace(/\/g?$/, '').replace(/^\.\*.*?=/, ''),
      ),
    ),
  ];
}

export function typedCredentials(facts: Fact[]): string[] {
  const runs = facts.flatMap((fact) => (fact.kind === 'run' && !fact.scripted ? [fact.words] : []));
  const inWords = runs.flatMap((words) => {
    const verbs = words.slice(0, 5).filter((word) => /^[\w:-]+$/.test(word));
    return [...inFlags(words, verbs), ...inOperands(words, verbs)];
  });
  // A variable that was not set in the call is no credential.
  const typed = [...inWords, ...inText(runs, facts)].flatMap((value) =>
    splitAtHoles(value).filter((_, at) => at % 2 === 0),
  );
  return [...new Set(typed)].filter((value) => value.length > 2);
}
