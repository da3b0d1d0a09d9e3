import { files, prints } from '../../../model/effects.ts';
import { unknown } from '../../../model/facts.ts';
import { file } from '../../../model/file-facts.ts';
import { computed, found, hole, isKnown, startsWithHole } from '../../../model/holes.ts';
import { checkLimit } from '../../../model/limits.ts';
import { absolute } from '../../../paths/locate.ts';
import { basename, dirname } from '../../../paths/paths.ts';
import { readArgs } from '../args.ts';
import { fullyKnown } from '../program.ts';

const escapes: Record<string, string> = {
  a: '\x07',
  b: '\b',
  e: '\x1b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
  '\\': '\\',
};

function unescaped(text: string): string {
  return text.replace(/\\([abefnrtv\\])|\\[0-7xuUcE]/g, (_, letter) => escapes[letter] ?? computed);
}

const echo = fullyKnown('echo', ({ args, echoEscapes }) => {
  const count = args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  const flags = (count < 0 ? args : args.slice(0, count)).join('');
  const text = count < 0 ? '' : args.slice(count).join(' ');
  const lastChoice = flags.match(/[eE]/g)?.at(-1);
  const expands = unescaped(text) !== text && (lastChoice ? lastChoice === 'e' : echoEscapes());
  // zsh drops a leading lone dash.
  const doubt = args[count] === '-' ? computed : '';
  return [prints(doubt + (expands ? unescaped(text) : text) + (flags.includes('n') ? '' : '\n'))];
});

function converted(conversion: string, value: string): string {
  if (conversion === '%b') return unescaped(value);
  const isUnchanged = conversion === '%s' || (conversion === '%d' && /^[1-9]\d*$/.test(value));
  return isUnchanged ? value : computed;
}

const printf = fullyKnown('printf', ({ args }) => {
  const [format = '', ...values] = args[0] === '--' ? args.slice(1) : args;
  const pieces = format.split(/(%[-+ #\d.*]*[a-zA-Z%]?)/);
  const print = (): string => {
    let [text, next] = ['', 0];
    do {
      for (const [index, piece] of pieces.entries()) {
        if (index % 2 === 0) text += /\\['"?]/.test(piece) ? computed + unescaped(piece) : unescaped(piece);
        else if (piece === '%%') text += '%';
        else text += converted(piece, values[next++] ?? '');
      }
      checkLimit('bytes of expanded text', text.length);
    } while (next > 0 && next < values.length);
    return text;
  };
  return [prints(print)];
});

const seq = fullyKnown('seq', ({ args }) => {
  const [first = 0, last = 0] = (args.length === 1 ? ['1', ...args] : args).map(Number);
  const countsByOne = args.length <= 2 && args.every((arg) => /^(?:0|[1-9]\d*)$/.test(arg));
  const isShort = last >= first && last - first < 200;
  if (!countsByOne || !isShort) return [prints(`${hole('token')}\n`)];
  return [prints(Array.from({ length: last - first + 1 }, (_, step) => `${first + step}\n`).join(''))];
});

/** A known path with a plain last name, which every system takes apart as we do. */
const isPlainPath = (path: string): boolean => isKnown(path) && /^[^\\]*[^\\/.]$/.test(path);

const nameParts = fullyKnown('dirname basename', ({ name, args }) => {
  const { operands, unknown: flags } = readArgs(args, {});
  const [path = computed, suffix] = operands;
  if (flags.length > 0 || !isPlainPath(path)) return [prints(computed)];
  if (name === 'dirname')
    return [prints(suffix !== undefined || path.includes('//') ? computed : `${dirname(path)}\n`)];
  const base = basename(path);
  const hasSuffix = !!suffix && base !== suffix && base.endsWith(suffix);
  return [prints(`${hasSuffix ? base.slice(0, -suffix.length) : base}\n`)];
});

const realpath = fullyKnown('realpath readlink', ({ name, args, cwd }) => {
  const { operands, has } = readArgs(args, { resolves: '-f -e -m' });
  const printsOneWholePath = operands.length <= 1 && (name === 'realpath' || has('resolves'));
  return printsOneWholePath ? [prints(`${absolute(cwd, operands[0] ?? computed)}\n`)] : [];
});

const mktemp = fullyKnown('mktemp', ({ args: words, place }) => {
  const args = readArgs(words, {
    parent: '-p= --tmpdir=?',
    inTemp: '-t',
    folder: '-d --directory',
    suffix: '--suffix=',
  });
  const [template = 'tmp.X'] = args.operands;
  const isInTemp = args.has('parent') || args.has('inTemp') || args.operands.length === 0;
  const folder = args.value('parent') || (isInTemp ? place.temp : '.');
  const isPlaced = template[0] === '/' || startsWithHole(template);
  const path = `${isPlaced ? '' : `${folder}/`}${template.replace(/X*$/, '')}${hole('token')}`;
  const made = args.has('folder') ? file('mkdir', path) : file('write', path, { generated: true, existing: 'kept' });
  return [made, prints(`${path}\n`)];
});

const ls = fullyKnown('ls', ({ args, kind }) => {
  const { operands, has } = readArgs(args, { itself: '-d', value: '-I= -w=' });
  const listed = files('list', operands);
  if (operands.every((operand) => operand === '.')) return [...listed, prints(`${found}\n`)];
  const namesFiles = has('itself') || operands.every((operand) => kind(operand) === 'file');
  return [...listed, prints(namesFiles ? `${computed}\n${operands.join('\n')}\n` : `${computed}\n`)];
});

const dateFlags = {
  /** BSD: the operand is a date to print, not to set. */
  onlyParses: '-j',
  /** GNU repeats each line of this file that is no date. To BSD, `-f` is the operand's format. */
  file: '-f= --file=',
  inert: `-u --utc --universal -R --rfc-email -I=? --iso-8601=? --rfc-3339= -d= --date= -v= -r= --reference= --debug
    --version --help`,
};

const date = fullyKnown('date', ({ args: words }) => {
  const args = readArgs(words, dateFlags);
  // BSD stops reading flags at the first operand.
  const bsd = readArgs(words, dateFlags, { stopAtOperand: true });
  const setsClock = !bsd.has('onlyParses') && args.operands.some((operand) => operand[0] !== '+');
  return [
    ...args.unknown,
    ...files('read', bsd.has('onlyParses') ? [] : args.values('file')),
    ...(setsClock ? [unknown('This form of date sets the clock.')] : []),
    prints(`${hole('token')}\n`),
  ];
});

/** These repeat each name in `--files0-from` that is no file, and so the whole of a text file. */
const measurers = fullyKnown('du wc', ({ args: words }) => {
  const args = readArgs(words, { names: '--files0-from=' }, { abbreviates: true });
  return [...files('list', args.operands), ...files('read', args.values('names'))];
});

export const printers = [
  echo,
  printf,
  seq,
  nameParts,
  realpath,
  mktemp,
  ls,
  date,
  measurers,
  fullyKnown('pwd', ({ cwd }) => [prints(`${cwd}\n`)]),
  fullyKnown('whoami id uname nproc', () => [prints(`${hole('token')}\n`)]),
  fullyKnown('which', ({ args }) => [prints(args.length === 1 ? `${computed}/${args[0]}\n` : computed)]),
  fullyKnown('true false test [ sleep type whereis tr expr df uptime locale tty', () => []),
  fullyKnown('stat', ({ args }) => files('list', readArgs(args, { format: '-c= --format= --printf=' }).operands)),
];
