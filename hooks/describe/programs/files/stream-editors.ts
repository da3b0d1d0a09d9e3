import { files } from '../../../model/effects.ts';
import { unknown } from '../../../model/facts.ts';
import { isKnown } from '../../../model/holes.ts';
import { readArgs } from '../args.ts';
import { fullyKnown } from '../program.ts';

const address = String.raw`(?:\d+(?:~\d+)?|\+\d+|\$|/(?:\\.|\[[^\]/\n]*\]|[^\\/[\n])*/I?)`;
const delimited = String.raw`([^\w\s\\[])(?:\\.|\[(?:(?!\1)[^\]\n])*\]|(?!\1)[^\\[\n])*\1(?:\\.|(?!\1)[^\\\n])*\1`;
const sedCommand = String.raw`[\s;]*(?:${address}(?:,${address})?)?\s*!?\s*(?:[{}]|[aic] [^\\\n]*(?=\n|$)|(?:[pPdDqnNgGhHxl=]|[sy]${delimited}[gpiI\d]*)(?=[ \t]*(?:[;}\n]|$)))[\s;]*`;

/** Only commands that print. `w`, `r` and `e` reach outside, and so may anything we cannot take apart. */
function isPlainSed(script: string): boolean {
  return isKnown(script) && script.length < 10_000 && script.replace(new RegExp(sedCommand, 'gy'), '') === '';
}

const sed = fullyKnown('sed gsed', ({ args: words }) => {
  const args = readArgs(
    words,
    {
      inPlace: '-i=? -I=? --in-place=?',
      script: '-e= --expression=',
      file: '-f= --file=',
      inert: '-n -E -r -s -u -z --quiet --silent --regexp-extended --null-data',
    },
    { abbreviates: true },
  );
  // BSD sed takes the backup suffix as its own word: `sed -i '' …`.
  const operands = args.operands.slice(args.has('inPlace') && args.operands[0] === '' ? 1 : 0);
  const scripts = args.has('script') || args.has('file') ? args.values('script') : operands.splice(0, 1);
  const isPlain = !args.has('file') && scripts.every(isPlainSed);
  return [
    ...files(args.has('inPlace') ? 'write' : 'read', operands),
    ...args.unknown,
    ...(isPlain ? [] : [unknown('This sed script may write a file or run a command.')]),
  ];
});

const awkLiteral =
  /"(?:\\.|[^"\\\n])*"|(?<=(?:^|[(,~!{};&|=?:\n]|\bprintf?|\breturn)\s{0,20})\/(?:\\.|[^/\\\n])+\/|#.*/g;

function isPlainAwk(source: string): boolean {
  if (!isKnown(source) || source.length > 10_000 || /\bsystem\b|getline|ARGV|\bextension\b/.test(source)) return false;
  let code = source
    .replace(awkLiteral, '_')
    .replace(/(\\|,|&&|\|\||[?:])\s*\n/g, ' ')
    .replaceAll('||', ' ');
  if (/["|@]/.test(code)) return false;
  // In a print statement, `>` is a comparison inside brackets and a redirect outside them.
  for (let before = ''; before !== code; ) [before, code] = [code, code.replace(/\([^()]*\)/g, ' ')];
  return !/\bprintf?\b[^;{}\n]*>/.test(code);
}

const awk = fullyKnown('awk gawk mawk nawk', ({ args: words }) => {
  const args = readArgs(
    words,
    { include: '-i= --include=', file: '-f= --file=', inert: '-F= -v= --csv' },
    { stopAtOperand: true },
  );
  const [source = '', ...operands] = args.has('file') ? ['', ...args.operands] : args.operands;
  const isPlain = !args.has('file') && !args.has('include') && isPlainAwk(source);
  return [
    ...files(
      args.value('include') === 'inplace' ? 'write' : 'read',
      operands.filter((operand) => !/^\w+=/.test(operand)),
    ),
    ...args.unknown,
    ...(isPlain ? [] : [unknown('This awk program may write a file or run a command.')]),
  ];
});

export const streamEditors = [sed, awk];
