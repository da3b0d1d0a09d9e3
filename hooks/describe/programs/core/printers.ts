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
  const expands = unescaped(text) !== text && (/[eE]/.test(flags) ? /e[^E]*$/.test(flags) : echoEscapes());
  // zsh drops a leading lone dash.
  const doubt = args[count] === '-' ? computed : '';
  return [prints(doubt + (expands ? unescaped(text) : text) + (flags.includes('n') ? '' : '\n'))];
});

const printf = fullyKnown('printf', ({ args }) => {
  const [format = '', ...values] = args[0] === '--' ? args.slice(1) : args;
  const pieces = format.split(/(%[-+ #\d.*]*[a-zA-Z%]?)/);
  const print = (): string => {
    let [text, next] = ['', 0];
    do {
      for (const [index, piece] of pieces.entries()) {
        if (index % 2 === 0) text += /\\['"?]/.test(piece) ? computed + unescaped(piece) : unescaped(piece);
        else if (piece === '%%') text += '%';
        else {
          const value = values[next++] ?? '';
          const isPlain = piece === '%s' || (piece === '%d' && /^[1-9]\d*$/.test(value));
          text += isPlain ? value : piece === '%b' ? unescaped(value) : computed;
        }
      }
      checkLimit('bytes of expanded text', text.length);
    } while (next > 0 && next < values.length);
    return text;
  };
  return [prints(print)];
});

const seq = fullyKnown('seq', ({ args }) => {
  const [first = 0, last = 0] = (args.length === 1 ? ['1', ...args] : args).map(Number);
  const isPlain =
    args.length <= 2 && args.every((arg) => /^(?:0|[1-9]\d*)$/.test(arg)) && last >= first && last - first < 200;
  return [
    prints(
      isPlain
        ? Array.from({ length: last - first + 1 }, (_, step) => `${first + step}\n`).join('')
        : `${hole('token')}\n`,
    ),
  ];
});

const pathPrinters = fullyKnown('dirname basename realpath readlink', ({ name, args, cwd }) => {
  const { operands, flags } = readArgs(args, { resolves: '-f -e -m' });
  const [path = computed, suffix] = operands;
  const isPlain =
    isKnown(path) &&
    /^[^\\]*[^\\/.]$/.test(path) &&
    operands.length === args.length - flags.length - Number(args[0] === '--');
  if (name === 'basename') {
    const base = basename(path);
    return [
      prints(
        isPlain && flags.length === 0
          ? `${suffix && base !== suffix && base.endsWith(suffix) ? base.slice(0, -suffix.length) : base}\n`
          : computed,
      ),
    ];
  }
  if (suffix !== undefined || (name === 'readlink' && flags.length === 0)) return [];
  if (name === 'dirname') return [prints(isPlain && !path.includes('//') ? `${dirname(path)}\n` : computed)];
  return [prints(`${absolute(cwd, path)}\n`)];
});

const mktemp = fullyKnown('mktemp', ({ args: words, place }) => {
  const args = readArgs(words, { parent: '-p= --tmpdir=?', inTemp: '-t', folder: '-d --directory' });
  const [template = 'tmp.X'] = args.operands;
  const folder =
    args.value('parent') || (args.has('parent') || args.has('inTemp') || args.operands.length === 0 ? place.temp : '.');
  const path = `${template[0] === '/' || startsWithHole(template) ? '' : `${folder}/`}${template.replace(/X*$/, '')}${hole('token')}`;
  return [args.has('folder') ? file('mkdir', path) : file('write', path, { generated: true }), prints(`${path}\n`)];
});

const ls = fullyKnown('ls', ({ args, kind }) => {
  const { operands, has } = readArgs(args, { itself: '-d', value: '-I= -w=' });
  const isEverything = operands.every((operand) => operand === '.');
  const namesFiles = has('itself') || operands.every((operand) => kind(operand) === 'file');
  const text = isEverything ? found : namesFiles ? `${computed}\n${operands.join('\n')}` : computed;
  return [...files('list', operands), prints(`${text}\n`)];
});

const date = fullyKnown('date', ({ args: words }) => {
  const args = readArgs(words, { inert: '-u --utc -R -j -I=? --iso-8601=? --rfc-3339= -d= --date= -v= -r=' });
  const setsClock = args.operands.some((operand) => operand[0] !== '+');
  return [
    ...args.unknown,
    ...(setsClock ? [unknown('This form of date sets the clock.')] : []),
    prints(`${hole('token')}\n`),
  ];
});

export const printers = [
  echo,
  printf,
  seq,
  pathPrinters,
  mktemp,
  ls,
  date,
  fullyKnown('pwd', ({ cwd }) => [prints(`${cwd}\n`)]),
  fullyKnown('whoami id uname nproc', () => [prints(`${hole('token')}\n`)]),
  fullyKnown('true false test [ sleep which type whereis tr expr bc df uptime locale tty printenv', () => []),
  fullyKnown('stat du wc', ({ args }) => files('list', readArgs(args, { format: '-c= --format= --printf=' }).operands)),
];
