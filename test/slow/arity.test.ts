import { stripVTControlCharacters } from 'node:util';
import { describe, expect, test, vi } from 'vitest';
import { families } from '../../tools/all-parts.ts';
import { makeRoot, verdictOn } from '../support/engine.ts';
import { isPresent, need, runIn } from '../support/programs.ts';

// If we think that a switch takes a value, it hides the next flag. If we think the reverse, the operands shift.
// So each flag in a program's own help is held against the tables that its description really reads flags with.

const { consulted } = vi.hoisted(() => ({ consulted: [] }));

vi.mock('../../hooks/describe/programs/args.ts', async (importOriginal) => {
  const real = await importOriginal();
  const watched = (name) => (words, spec, syntax) => {
    const isOneWord = typeof words === 'string';
    const onlyLeads = name === 'tailsOf' || syntax?.stopAtOperand;
    const seen = isOneWord ? [words] : words.slice(0, onlyLeads ? 1 : undefined);
    consulted.push({ words: seen, spec, syntax: isOneWord ? { singleDash: true } : syntax });
    return real[name](words, spec, syntax);
  };
  return { ...real, readArgs: watched('readArgs'), tailsOf: watched('tailsOf'), flagNamed: watched('flagNamed') };
});
const { readArgs } = await vi.importActual('../../hooks/describe/programs/args.ts');

const list = (text) => text.trim().split(/\s+/);

/** CI must have these. Any other program that may count as a read is checked where it is installed. */
const required = list(`rg grep sed gawk mawk find fdfind xargs jq tree xxd batcat file sort diff column env timeout nice
  stdbuf time sudo ssh bash zsh psql pg_dump mysql mysqldump sqlite3 duckdb`);

const gitVerbs = list('log show diff status blame grep ls-files ls-tree shortlog rev-list describe');

/** No flag of these writes or runs anything, so one that we do not know need not refuse an analyst. */
const harmless =
  list(`cat head tail cut paste column nl fold fmt join od hexdump comm tac rev expand unexpand zcat numfmt bc strings
  md5sum b2sum sha1sum sha256sum sha512sum shasum cksum diff cmp grep egrep fgrep zgrep jq gojq ls du wc stat df echo printf seq
  dirname basename realpath readlink pwd whoami id uname nproc true false test [ sleep which whereis tr expr uptime locale
  tty printenv pg_isready`);

/** Rows of a help text that do not follow its own layout, and the arity that is meant. */
const corrections = {
  'bash -c': 0,
  'find -not': 0,
  'find -regextype': 1,
  'less -o': 1,
  'less -O': 1,
  'psql -1': 0,
  'psql --single-transaction': 0,
  'shasum -a': 1,
  'sort -c': 0,
  'sort -C': 0,
  'sort --check': 'optional',
  'xargs --max-lines': 'optional',
};

/** Real mismatches that hide nothing. */
const tolerated = [
  // It refuses an analyst either way.
  'zsh -O',
  // A number that is read as an operand, or as more letters.
  'git diff -l',
  'git shortlog -w',
  // ripgrep 13 does without the value, so one that looks like a flag refuses an analyst.
  'rg --engine',
];

const helpFlags = { mawk: ['-W', 'usage'], ssh: [], xxd: ['-h'], git: ['-h'] };
const root = makeRoot();

function helpOf(command) {
  const [name, ...verb] = command.split(' ');
  return stripVTControlCharacters(runIn(root, name, [...verb, ...(helpFlags[name] ?? ['--help'])]).text);
}

/** 0, 1, 2 or `optional`, from what follows a spelling. */
function arityOf(placeholder) {
  if (/^\[|^ \[[^\]]*\]$/.test(placeholder)) return 'optional';
  return placeholder.replace(/^=|\.\.\.$/g, '').match(/<[^>]*>\S*|'[^']*'|\S+/g)?.length ?? 0;
}

/** Rows such as `-k, --key=KEYDEF   what it does`. A value that is shown once holds for each spelling. */
function flagsInRows(help) {
  return help.split('\n').flatMap((line) => {
    const [head] = line
      .replace(/\t+(?=--)/, ', ')
      .replace(/^(\s*-\w(?: \S+)?) {2,}(?=--\w)/, '$1, ')
      .trim()
      .split(/\s{2,}|\t/);
    if (!/^\s{0,8}--?[\w.?]/.test(line) || /\.$|^-\S*\//.test(head.replace('...', ''))) return [];
    const spellings = head.split(/,? (?=--?[\w?.])/).map((part) => /^(--?[\w.?][\w-]*)(.*?),?$/.exec(part));
    if (spellings.includes(null)) return [];
    const shown = spellings.map(([, , placeholder]) => arityOf(placeholder));
    // More words than that are the start of the description.
    if (shown.some((arity) => arity > 2)) return [];
    const shared = shown.findLast((arity) => arity !== 0) ?? 0;
    return spellings.map(([, flag], index) => {
      const isBareLetter = flag.length === 2 && shown[index] === 0 && shared === 'optional';
      return [flag, isBareLetter ? 'none or optional' : shown[index] || shared];
    });
  });
}

/** A usage line such as `[-46A] [-p port]`. */
function flagsInUsage(help) {
  return [...help.matchAll(/\[-(\w+)( [^\]])?/g)].flatMap(([, letters, value]) =>
    [...letters].map((letter) => [`-${letter}`, value ? 1 : 0]),
  );
}

/** find lists its words side by side, as in `-empty -fprintf FILE FORMAT`. */
function flagsInColumns(help) {
  return [...help.matchAll(/(?<= )(-[a-z][\w-]+)((?: (?:\[\S+|[A-Z]+\b\S*))*)/g)]
    .filter(([, , values]) => !values.includes('COMMAND'))
    .map(([, flag, values]) => [flag, values.split(' ').length - 1]);
}

const readers = { ssh: flagsInUsage, find: flagsInColumns };

function documentedFlags(command) {
  const flags = (readers[command] ?? flagsInRows)(helpOf(command));
  // A flag may come up again in the prose below its own row.
  const first = new Map(flags.toReversed());
  return new Map([...first].map(([flag, arity]) => [flag, corrections[`${command} ${flag}`] ?? arity]));
}

/** Has the command judged for an analyst, and returns the tables that were asked about the flag. */
function tablesFor(command, flag) {
  consulted.length = 0;
  const { decision } = verdictOn(`${command} '${flag}' 1 1 1`, { agent: 'db-reader', root });
  return { decision, tables: consulted.filter(({ words }) => words.includes(flag)) };
}

/** The arity that a table gives a flag, if it knows the flag. */
function arityIn({ spec, syntax }, flag) {
  const args = readArgs([flag, 'a', 'b'], spec, syntax);
  if (args.flags.length !== 1 || args.unknown.length > 0) return undefined;
  if (args.operands.length < 2) return 2 - args.operands.length;
  const takesRest = flag.length === 2 && readArgs([`${flag}~`], spec, syntax).flags[0]?.value === '~';
  return takesRest ? 'optional' : 0;
}

function agrees(ours, theirs, flag) {
  // A letter with an optional value takes the rest of its cluster. Otherwise the two read the next word alike.
  if (theirs === 'optional' && flag.length === 2) return ours === 'optional';
  const takesNoWord = (arity) => arity === 0 || typeof arity === 'string';
  return takesNoWord(theirs) ? takesNoWord(ours) : ours === theirs;
}

function mismatches(command, documented) {
  return [...documented].flatMap(([flag, theirs]) => {
    const ours = tablesFor(command, flag).tables.map((table) => arityIn(table, flag));
    const wrong = ours.find((arity) => arity !== undefined && !agrees(arity, theirs, flag));
    return wrong === undefined || tolerated.includes(`${command} ${flag}`)
      ? []
      : `${flag} takes ${theirs}, not ${wrong}`;
  });
}

const mayRun = (name) =>
  ['', 'README.md', 'true', '1 true'].some(
    (args) => verdictOn(`${name} ${args}`, { agent: 'db-reader', root }).decision === 'pass',
  );
const fullyKnown = Object.values(families)
  .flat()
  .filter((each) => each.isFullyKnown)
  .flatMap((each) => list(each.names));
const names = [...new Set([...required, ...fullyKnown.filter((name) => isPresent(name) && mayRun(name))])];

describe.each([...names, ...gitVerbs.map((verb) => `git ${verb}`)])('%s', (command) => {
  const [name] = command.split(' ');

  test('each flag in its help has our arity, or is unknown to us', (context) => {
    need(name, context);
    const documented = documentedFlags(command);
    if (required.includes(command)) expect(documented.size).toBeGreaterThan(2);
    expect(mismatches(command, documented)).toEqual([]);
  });

  if (harmless.includes(name)) return;
  test('a flag that is unknown to us refuses an analyst', () => {
    expect(tablesFor(command, '--never-heard-of').decision).toBe('deny');
  });
});

// A help text may leave a flag out, as ripgrep's does `--ignore`. These programs reach nothing, so they can be asked.
describe.each(list('rg grep sed gawk find fdfind xargs jq sort uniq diff batcat'))('%s', (name) => {
  test('each flag that we give a value asks for one, or does not exist', (context) => {
    need(name, context);
    const spellings = tablesFor(name, '-never').tables.flatMap(({ spec }) => Object.values(spec).flatMap(list));
    const flags = new Set(spellings.filter((each) => each.endsWith('=')).map((each) => each.replace(/=+$/, '')));
    const complains =
      /requires an arg|missing|value is required|requires a value|takes (?:one|two|a) param|unrecognized|unknown|invalid|unexpected|wasn't expected/i;
    expect(flags.size).toBeGreaterThan(2);
    const isSilent = (flag) => !complains.test(runIn(root, name, name === 'rg' ? ['pattern', flag] : [flag]).text);
    expect([...flags].filter((flag) => isSilent(flag) && !tolerated.includes(`${name} ${flag}`))).toEqual([]);
  });
});
