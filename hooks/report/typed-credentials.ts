import { type Fact, isChange } from '../model/facts.ts';
import { splitAtHoles } from '../model/holes.ts';
import type { RunFact } from '../model/origin.ts';
import { isListed } from '../model/word-list.ts';
import { isSecret } from '../paths/secret-files.ts';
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
    const isNamed =
      flag.length > 3 && (meaningOf(flag) === 'secret' || /^--(?:otp|pin)$/.test(flag)) && !flag.startsWith('--no-');
    const isOwn = isListed(flag, own) || (isAttached && isListed(`${flag}+`, own));
    if (
      isNamed ||
      isOwn ||
      (isLogin && /^-[ptk]$/.test(flag)) ||
      (flag === '-p' && args.includes('-u') && !/^[\d.:]+$/.test(value))
    )
      return value;
    if (isStore && valueFlag.test(flag)) return flag === '--from-literal' ? valueIn(value) : value;
    if (!loginFlag.test(flag) || /^\+|:\/\//.test(value) || /^\d+:\d+$/.test(value)) return [];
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
    const isCommand = /^AUTH$|(?:^|-)(?:password|authtoken)$/.test(before);
    const isSetting =
      setsValue &&
      index > sets + 1 &&
      /^[\w.:/@-]+$/.test(before) &&
      !/\.\w{1,4}$(?<!key|pw)/i.test(before) &&
      maySaySecret(before);
    return !isFlag(word) && !isFlag(before) && (isSetting || (isCommand && index === args.length - 1));
  });
  const pairs = isStore ? args.flatMap((word) => /^[A-Za-z_][\w.-]*=(.*)/s.exec(word)?.[1] ?? []) : [];
  const stored = isStore && args.length === sets + 3 && !args.slice(sets).some(isFlag) ? args.slice(-1) : [];
  const last = [program, ...verbs].some((word) => takesPasswordLast.test(word)) ? args.slice(1).slice(-1) : [];
  // As in `vault login TOKEN`. A host or a verb in that place has a dot, or only small letters.
  const afterLogin = args.filter(
    (word, at) => signsIn.test(args[at - 1] ?? '') && /^(?!-)[^./]*[A-Z\d][^./]*$/.test(word),
  );
  const oracle = /^(?:sqlplus|sql|rman|(?:exp|imp)(?:dp)?)$/.test(program) ? args : [];
  return [
    ...afterName,
    ...afterLogin,
    ...pairs,
    ...stored,
    ...last,
    ...oracle.flatMap((word) => /^\w+\/([^@]+)/.exec(word)?.[1] ?? []),
  ];
}

/** What echo or printf pipes to a program: any lone word, and all of it if the program reads a credential. */
function inPipe({ words: [, ...args], pipedTo }: RunFact): string[] {
  const texts = args.filter((word) => !/^-\w$|%s/.test(word));
  if (
    !pipedTo ||
    (/^(?:e?grep|rg|git|jq|sed|awk|cut|tr|wc|xargs|bc)$/.test(pipedTo[0] ?? '') && pipedTo[1] !== 'credential')
  )
    return [];
  const isRead = pipedTo.some((word) => readsCredential.test(word) || storesSecrets.test(word));
  return isRead ? texts : texts.filter((text) => /^[^\s{}]{6,}$/.test(text));
}

/** The values in `NAME=value`, also in sed's replacement, and the last field of a line such as .pgpass has. */
function assignedIn(words: string[]): string[] {
  const texts = words.map((word) => /^s(\W).*?\1(.*)\1\w*$/s.exec(word)?.[2] ?? word);
  return texts
    .flatMap((text) => text.split(/\n|\\n/))
    .flatMap((line) => /(?:\w=["']?|^\S*:(?=\S+$))([^"']+)/.exec(line)?.[1] ?? []);
}

const anywhere = { root: '/', home: '/', userDir: '/.claude' };

/** These take no credential, and are spared the patterns. */
function isEveryday([program = '', verb = '']: string[]): boolean {
  if (program === 'git') return verb !== 'config' && verb[0] !== '-';
  return isListed(program, 'ls cat head tail grep rg find cd wc sort pwd mkdir') || `${program} ${verb}` === 'npm test';
}

/** Only the start of a long call is kept. */
const mostFacts = 2000;

export function typedCredentials(facts: Fact[]): string[] {
  const changesSecrets = facts.some((fact) => isChange(fact) && isSecret(fact.path, anywhere));
  const values = facts.slice(0, mostFacts).flatMap((fact) => {
    if (fact.kind !== 'run' || fact.scripted || isEveryday(fact.words)) return [];
    const { words } = fact;
    const isPrinter = words[0] === 'echo' || words[0] === 'printf';
    const intoSecrets = changesSecrets && (isPrinter || words[0] === 'sed') ? assignedIn(words) : [];
    if (isPrinter) return [...intoSecrets, ...inPipe(fact)];
    const verbs = words.slice(0, 5).filter((word) => /^[\w:-]+$/.test(word));
    return [...intoSecrets, ...inFlags(words, verbs), ...inOperands(words, verbs)];
  });
  // A variable that was not set in the call is no credential.
  const typed = values.flatMap((value) => splitAtHoles(value).filter((_, at) => at % 2 === 0));
  return [...new Set(typed)].filter((value) => value.length > 2);
}
