import { type Fact, unknown } from '../../../model/facts.ts';
import { isKnown } from '../../../model/holes.ts';
import type { Surroundings } from '../../../model/host.ts';
import { isListed } from '../../../model/word-list.ts';
import { type Setting, settingsAt } from './settings.ts';

// A repository's config can name programs that git starts while it only reads. Only a held agent pays for this look.

/** A git command, and all the settings of its repository. */
interface Use {
  verb: string;
  words: string[];
  /** The words and the settings as one text, since a setting can stand in for a flag. */
  text: string;
}

interface Starter {
  key: RegExp;
  isUsed(use: Use, key: string): boolean;
  /** With this flag, the program does not start. */
  unless?: string;
}

const showsChanges = 'diff log show whatchanged reflog stash range-diff diff-tree diff-index diff-files format-patch';
const readsWorkingFiles = 'status diff diff-index diff-files ls-files describe blame annotate hash-object apply grep';

const showsText = ({ verb, words }: Use): boolean =>
  isListed(verb, 'diff show blame annotate range-diff format-patch') ||
  words.some((word) => /^--(?:verb|pat|word|color-w|cc|dd|unif|func|bin|diff-m|remerge)|^-\w*[pucvmUWLSG]/.test(word));

const starters: Starter[] = [
  { key: /^core\.fsmonitor$/, isUsed: () => true, unless: '-c core.fsmonitor=false' },
  {
    key: /^core\.pager$/,
    isUsed: ({ verb }) => isListed(verb, `${showsChanges} blame annotate grep shortlog branch tag config`),
    unless: '--no-pager',
  },
  { key: /^pager\./, isUsed: ({ verb }, key) => key === `pager.${verb}`, unless: '--no-pager' },
  {
    key: /^diff\.(?:external|.+\.command)$/,
    isUsed: ({ verb }) => isListed(verb, 'diff stash range-diff'),
    unless: '--no-ext-diff',
  },
  {
    key: /^diff\..+\.textconv$/,
    isUsed: (use) => isListed(use.verb, `${showsChanges} blame annotate status`) && showsText(use),
    unless: '--no-textconv',
  },
  { key: /^filter\..+\.(?:clean|smudge|process)$/, isUsed: ({ verb }) => isListed(verb, readsWorkingFiles) },
  { key: /^merge\..+\.driver$/, isUsed: ({ text }) => /remerge|diff-?merges[= ]r/i.test(text) },
  { key: /^gpg\.(?:.+\.)?program$/, isUsed: ({ text }) => /%G|show-?sig|%\(\*?signature/.test(text) },
  {
    key: /^(?:core\.(?:sshcommand|askpass|gitproxy)|credential\.(?:.+\.)?helper|remote\..+\.(?:uploadpack|vcs))$/,
    // A partial clone fetches what it lacks as it reads.
    isUsed: ({ verb, words, text }) =>
      verb === 'ls-remote' || (verb === 'remote' && words.includes('show')) || /promisor|partialclone/.test(text),
  },
  { key: /^hook\.post-index-change$/, isUsed: ({ verb }) => isListed(verb, 'status diff describe') },
];

/** What ordinary repositories name. These only show, convert or log in. */
const ordinary = [
  /^(?:true|false|yes|no|on|off|[01])?$/i,
  /^(?:cat|less|more|delta|bat|diff-so-fancy|diff-highlight|difft|hexdump|strings|zcat|exiftool)(?: (?!-[oO]|--log)-[\w=-]+)*$/,
  /^git[- ](?:lfs|crypt|annex|nbdiffdriver) (?:clean|smudge|filter-process|diff)(?: [\w%=-]+)*$/,
  /^(?:python[\d.]* -m )?nbstripout(?: -t)?$/,
  /^ssh(?: -i ?[\w~./-]+| -o ?IdentitiesOnly=yes| -F \/dev\/null| -p ?\d+)*$/,
  /^(?:store|cache(?: --timeout[= ]\d+)?|osxkeychain|libsecret|wincred|manager(?:-core)?|!(?:gh|glab) auth git-credential)$/,
  /^(?:gpg2?|gpgsm|ssh-keygen|op-ssh-sign)$/,
];

function isOrdinary(value: string): boolean {
  return value.split('|').every((part) => {
    const bare = part
      .trim()
      .replace(/^(!?)(?:\/(?:usr|opt|bin|Applications)\/(?:\w[\w.-]*\/)*|\/[\w./-]*\/(?=python))/, '$1');
    return ordinary.some((pattern) => pattern.test(bare));
  });
}

/** The flag that keeps a starter's program from starting, and where it goes. Other verbs do not pass theirs on. */
function wayOut({ unless }: Starter, verb: string): { flag: string; where: string } | undefined {
  if (unless === '--no-pager' || unless?.startsWith('-c ')) return { flag: unless, where: `before ${verb}` };
  return unless && isListed(verb, 'diff log show blame') ? { flag: unless, where: `after ${verb}` } : undefined;
}

function programStarted(words: string[], settings: Setting[]): string | undefined {
  const at = words.findIndex((word, index) => index > 0 && word[0] !== '-' && words[index - 1] !== '-c');
  const text = [...words, ...settings.map((setting) => setting.join('='))].join(' ');
  const use = { verb: words[at] ?? '', words, text };
  // Further on, the same word might be a path or another flag's value.
  const end = words.findIndex((word, index) => index > at && !word.startsWith('--no-'));
  const leading = ` ${words.slice(0, end < 0 ? undefined : end).join(' ')} `;
  for (const [key, value] of settings) {
    const starter = starters.find((each) => each.key.test(key));
    if (!starter || isOrdinary(value) || !starter.isUsed(use, key)) continue;
    const way = wayOut(starter, use.verb);
    if (way && leading.includes(` ${way.flag} `)) continue;
    // The value may hold a password.
    return `This repository's ${key} makes git run a program.${way ? ` Put ${way.flag} right ${way.where}.` : ''}`;
  }
  return undefined;
}

/** A doubt for each git command among these facts that its repository would have start a program. */
export function configuredPrograms(facts: Fact[], around: Surroundings): Fact[] {
  return facts.flatMap((fact) => {
    const { command, source } = fact;
    if (fact.kind !== 'file' || fact.access !== 'list' || command?.words[0] !== 'git' || fact.remote) return [];
    return [fact.path, ...(fact.fallback ? [fact.fallback] : [])].flatMap((folder) => {
      const reason = isKnown(folder)
        ? programStarted(command.words, settingsAt(folder, around))
        : 'Which repository this reads cannot be determined, so neither can the programs that its config names.';
      return reason ? { ...unknown(reason), command, source } : [];
    });
  });
}
