import { type Effect, exec, files, prints } from '../../../model/effects.ts';
import { unknown } from '../../../model/facts.ts';
import { found, hasHole, hole, startsWithHole } from '../../../model/holes.ts';
import { flagNamed, readArgs } from '../args.ts';
import { fullyKnown, notARead } from '../program.ts';

/** Each root with each name that the expression selects. Without a name, anything below the root. */
function candidates(roots: string[], names: string[]): string[] {
  return (roots.length > 0 ? roots : ['.']).flatMap((root) =>
    (names.length > 0 ? names : ['']).map((name) => `${root.replace(/\/$/, '')}/${found}${name && `/${name}`}`),
  );
}

/** Runs a command on each path, which stands for the marker. */
export function runOn(paths: string[], words: string[], marker = '{}'): Effect[] {
  if (!words.some((word) => word.includes(marker))) return exec(words);
  return paths.flatMap((path) => exec(words.map((word) => word.replaceAll(marker, () => path))));
}

/** The words of an expression, for GNU and BSD find. */
const primaries = {
  name: '-name= -iname= -path= -ipath= -wholename= -iwholename=',
  regex: '-regex= -iregex=',
  /** Picks a few files by something other than their names. */
  narrows: '-empty -lname= -ilname= -samefile= -inum=',
  prunes: '-prune',
  deletes: '-delete',
  runs: '-exec -execdir -ok -okdir',
  output: '-fprint= -fprint0= -fls= -fprintf==',
  roots: '-files0-from=',
  inert: `( ) ! , -a -and -o -or -not -print -print0 -printf= -ls -quit -true -false -depth -d -xdev -mount -follow -daystart
    -noleaf -warn -nowarn -ignore_readdir_race -noignore_readdir_race -readable -writable -executable -nouser -nogroup
    -acl -xattr -sparse --version --help -regextype= -type= -xtype= -fstype= -maxdepth= -mindepth= -size= -perm= -flags=
    -user= -group= -uid= -gid= -links= -used= -context= -xattrname= -atime= -ctime= -mtime= -Btime= -amin= -cmin= -mmin=
    -Bmin= -newer= -anewer= -cnewer= -mnewer= -Bnewer=`,
};

/** The starting points, which follow a few options and end where the expression begins. */
function splitRoots(args: string[]): { roots: string[]; expression: string[] } {
  const roots: string[] = [];
  let at = 0;
  for (; /^-(?:[HLPEXdsx]+|O\d|[Df]|-)$/.test(args[at] ?? ''); at++) {
    if (args[at] === '-f') roots.push(args[++at] ?? '');
    else if (args[at] === '-D') at++;
  }
  while (at < args.length && !/^(?:-.|[(!]$)/.test(args[at] ?? '')) roots.push(args[at++] ?? '');
  return { roots: roots.length > 0 ? roots : ['.'], expression: args.slice(at) };
}

interface Primary {
  kind: keyof typeof primaries | undefined;
  word: string;
  values: string[];
  isNegated: boolean;
}

function valueCount(word: string, following: string[], arity = ''): number {
  // BSD's `-depth` may take a number.
  if (word === '-depth') return Number(/^[-+]?\d+$/.test(following[0] ?? ''));
  if (flagNamed(word, primaries)?.name !== 'runs') return arity.length;
  const end = following.findIndex((each, at) => each === ';' || (each === '+' && following[at - 1] === '{}'));
  return end < 0 ? following.length : end + 1;
}

function readExpression(words: string[]): Primary[] {
  const read: Primary[] = [];
  /** For each open bracket, whether it is negated. */
  const groups: boolean[] = [];
  for (let at = 0; at < words.length; ) {
    const word = words[at++] ?? '';
    const flag = flagNamed(word.replace(/^-newer[aBcm][aBcmt]$/, '-newer'), primaries);
    const values = words.slice(at, at + valueCount(word, words.slice(at), flag?.arity));
    const followsNot = ['!', '-not'].includes(read.at(-1)?.word ?? '');
    const isNegated = followsNot !== (groups.at(-1) ?? false);
    if (word === '(') groups.push(isNegated);
    if (word === ')') groups.pop();
    read.push({ kind: flag?.name, word, values, isNegated });
    at += values.length;
  }
  return read;
}

/** The names that are selected once this primary has been passed. */
function narrowed(names: string[], { kind, word, values, isNegated }: Primary, next?: Primary): string[] {
  const isSkipped = kind === 'prunes' && (next?.word === '-o' || next?.word === '-or');
  if (isSkipped) return [];
  if (isNegated) return names;
  const name = (values[0] ?? '').replace(/^[.*]\//, '');
  if (kind === 'name') return name === '*' ? names : [...names, name];
  const picksFew = kind === 'narrows' || /^-(?:x?type l|size 0c?)$/.test(`${word} ${name}`);
  return kind === 'regex' || (picksFew && names.length === 0) ? [...names, hole('token')] : names;
}

function effectsOf({ kind, word, values }: Primary, paths: () => string[]): Effect[] {
  if (kind === undefined) return [unknown(`find's ${word} is not known to only read.`)];
  if (kind === 'deletes') return files('delete', paths());
  if (kind === 'output') return files('write', values.slice(0, 1));
  if (kind === 'roots') return [...files('read', values), unknown('Where find starts cannot be determined.')];
  if (kind !== 'runs') return [];
  const words = values.slice(0, [';', '+'].includes(values.at(-1) ?? '') ? -1 : undefined);
  const doubts = word.endsWith('dir') ? [unknown(`The folder that ${word} runs in cannot be determined.`)] : [];
  return [...doubts, ...runOn(paths(), words)];
}

const find = fullyKnown('find gfind', ({ args }) => {
  const { roots, expression } = splitRoots(args);
  const mayHoldPrimary = args.some((word) => startsWithHole(word, 'computed') || hasHole(word, 'loose'));
  let names: string[] = [];
  const paths = (): string[] => candidates(roots, names);
  const effects = readExpression(expression).flatMap((primary, at, all) => {
    names = narrowed(names, primary, all[at + 1]);
    return effectsOf(primary, paths);
  });
  return [
    ...files('list', roots),
    ...(mayHoldPrimary ? [unknown('An argument of find cannot be determined.')] : []),
    ...effects,
    prints(`${paths().join('\n')}\n`),
  ];
});

const fdFlags = {
  /** The value is the first word of a command that goes on up to `;`. */
  runs: '-x= -X= --exec= --exec-batch=',
  extension: '-e= --extension=',
  root: '--search-path= --base-directory= -C=',
  inert: `-H -I -u -i -s -a -g -F -L -p -q -0 -1 --hidden --no-ignore --no-ignore-vcs --unrestricted --ignore-case --glob
    --case-sensitive --fixed-strings --absolute-path --follow --full-path --print0 --prune --quiet --version -t= --type= -d=
    --max-depth= --min-depth= --exact-depth= -E= --exclude= -S= --size= --changed-within= --changed-before= -o= --owner=
    -c= --color= -j= --threads= --max-results= --and=`,
};

/** Takes the first command out of fd's arguments. */
function splitCommand(args: string[]): { own: string[]; words: string[] } {
  const start = args.findIndex(
    (word, at) => /^-.*x/i.test(word) && readArgs(args.slice(0, at + 1), fdFlags).has('runs'),
  );
  if (start < 0) return { own: args, words: [] };
  const end = args.includes(';', start) ? args.indexOf(';', start) : args.length;
  const attached = readArgs(args.slice(start, start + 1), fdFlags).values('runs');
  // `{/}`, `{.}` and their kin are parts of the path.
  const words = [...attached.filter(Boolean), ...args.slice(start + 1, end)].map((word) =>
    word.replace(/\{[/.]+\}/g, '{}'),
  );
  const own = [...args.slice(0, start), ...args.slice(end + 1), ...args.slice(start, start + 1)];
  return { own, words: words.some((word) => word.includes('{}')) ? words : [...words, '{}'] };
}

const fd = fullyKnown('fd fdfind', (command) => {
  const { own, words } = splitCommand(command.args);
  const args = readArgs(own, fdFlags);
  const readings =
    args.operands.length === args.sureOperands.length ? [args.operands] : [args.operands, args.sureOperands];
  const paths = readings.flatMap(([pattern = '', ...roots]) => {
    const name = pattern.replace(/^\.\*?$|[\\^$]/g, '');
    const names = name ? [name] : args.values('extension').map((each) => `*.${each}`);
    return candidates([...roots, ...args.values('root')], names);
  });
  const runs = args.has('runs') ? [notARead(command), ...runOn(paths, words)] : [];
  return [...args.unknown, ...runs, prints(`${paths.join('\n')}\n`)];
});

export const finders = [find, fd];
