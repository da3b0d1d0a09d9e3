import { type Effect, exec, files, prints, script } from '../../../model/effects.ts';
import { unknown } from '../../../model/facts.ts';
import { computed, found, hasHole, hole, isKnown, loosen, startsWithHole } from '../../../model/holes.ts';
import { readArgs } from '../args.ts';
import { fullyKnown, notARead, partlyKnown } from '../program.ts';

const nameTests = /^-i?(?:name|path|wholename)$/;
/** With its value, a test that picks a few files by something other than a name. */
const narrowingTests = /^-(?:(?:i?regex|empty|i?lname) |(?:x?type l|size 0c?)$)/;
const valueTests =
  /^-(?:i?regex|regextype|[xf]?type|m(?:ax|in)depth|[acm](?:time|min)|size|newer\w*|perm|user|group|links|inum|printf|i?lname)$/;
const inertTests =
  /^(?:[()!,]|-(?:a|and|o|or|not|print0?|ls|prune|quit|depth|empty|xdev|mount|follow|true|false|readable|writable|executable))$/;

/** Each root with each name that the expression selects. Without a name, anything below the root. */
function candidates(roots: string[], names: string[]): string[] {
  return roots.flatMap((root) =>
    (names.length > 0 ? names : ['']).map((name) => `${root.replace(/\/$/, '')}/${found}${name && `/${name}`}`),
  );
}

/** Runs a command on paths, which stand for `{}` or follow it. */
function runOn(paths: string[], words: string[], marker = '{}'): Effect[] {
  if (!words.some((word) => word.includes(marker))) return exec(words);
  return paths.flatMap((path) => exec(words.map((word) => word.replaceAll(marker, () => path))));
}

const find = fullyKnown('find gfind', ({ args }) => {
  const words = args.slice(
    Math.max(
      0,
      args.findIndex((arg) => !/^-[HLPEx]$/.test(arg)),
    ),
  );
  const start = words.findIndex((word) => /^[-(!]/.test(word));
  const given = start < 0 ? words : words.slice(0, start);
  const roots = given.length > 0 ? given : ['.'];
  const effects: Effect[] = files('list', roots);
  if (words.some((word) => startsWithHole(word, 'computed') || hasHole(word, 'loose')))
    effects.push(unknown('An argument of find cannot be determined.'));
  let names: string[] = [];
  let negatedUntil = -1;
  for (let index = given.length; index < words.length; index++) {
    const word = words[index] ?? '';
    const isNegated = index <= negatedUntil || /^(?:!|-not)$/.test(words[index - 1] ?? '');
    if (word === '(' && isNegated) negatedUntil = words.indexOf(')', index);
    else if (nameTests.test(word)) {
      const name = (words[++index] ?? '').replace(/^(?:\.|\*)\//, '');
      if (!isNegated && name !== '*') names.push(name);
    } else if (narrowingTests.test(`${word} ${words[index + 1]}`)) {
      if (!isNegated && (names.length === 0 || word.endsWith('regex'))) names.push(hole('token'));
      if (word !== '-empty') index++;
    } else if (word === '-prune' && /^-or?$/.test(words[index + 1] ?? '')) names = [];
    else if (word === '-delete') effects.push(...files('delete', candidates(roots, names)));
    else if (/^-(?:exec|ok)(?:dir)?$/.test(word)) {
      const length = words
        .slice(index)
        .findIndex((each, at) => each === ';' || (each === '+' && words[index + at - 1] === '{}'));
      const end = length < 0 ? words.length : index + length;
      if (word.endsWith('dir')) effects.push(unknown(`The folder that ${word} runs in cannot be determined.`));
      effects.push(...runOn(candidates(roots, names), words.slice(index + 1, end)));
      index = end;
    } else if (valueTests.test(word)) index++;
    else if (!inertTests.test(word)) effects.push(unknown(`find's ${word} is not known to only read.`));
  }
  return [...effects, prints(`${candidates(roots, names).join('\n')}\n`)];
});

const fd = fullyKnown('fd fdfind', (command) => {
  const start = command.args.findIndex((arg) => /^(?:-[xX]|--exec(?:-batch)?)$/.test(arg));
  const args = readArgs(start < 0 ? command.args : command.args.slice(0, start), {
    extension: '-e= --extension=',
    inert: '-H -I -u -i -s -a -g -F -0 --hidden --no-ignore --glob -t= --type= -d= --max-depth= -E= --exclude=',
  });
  const [pattern = '', ...roots] = args.operands;
  const name = pattern.replace(/^\.\*?$|[\\^$]/g, '');
  const paths = candidates(
    roots.length > 0 ? roots : ['.'],
    name ? [name] : args.values('extension').map((each) => `*.${each}`),
  );
  const words = start < 0 ? [] : command.args.slice(start + 1).filter((word) => word !== ';');
  const runs =
    start < 0
      ? []
      : [notARead(command), ...runOn(paths, words.some((word) => word.includes('{}')) ? words : [...words, '{}'])];
  return [...args.unknown, ...runs, prints(`${paths.join('\n')}\n`)];
});

const mostItemsFollowed = 200;

const xargs = fullyKnown('xargs', (command) => {
  const args = readArgs(
    command.args,
    {
      file: '-a= --arg-file=',
      marker: '-I= -J= -i=? --replace=?',
      other: '-0 --null -d= --delimiter= -E= -n= -L= -s= --max-args=',
      inert: '-r -t -P= --no-run-if-empty --max-procs=',
    },
    { stopAtOperand: true },
  );
  const text = args.has('file') ? computed : command.stdinIfSmall();
  const lines = text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  const items = lines.length > mostItemsFollowed ? [computed] : lines;
  const words = args.operands.length > 0 ? args.operands : ['echo'];
  // We follow lines and blanks, not xargs' own quoting or batching.
  const isExact =
    !/['"\\]/.test(text) && !(args.has('other') && isKnown(text) && /\S\s+\S/.test(text) && words[0] !== 'echo');
  const runs = args.has('marker')
    ? runOn(items, words, args.value('marker') || '{}')
    : exec([...words, ...items.flatMap((item) => loosen(item).split(/\s+/))]);
  const doubts = isExact ? args.unknown : [unknown('The arguments that xargs builds cannot be determined.')];
  return [...doubts, ...files('read', args.values('file')), ...runs.map((run) => ({ ...run, stdin: () => '' }))];
});

const parallel = partlyKnown('parallel', (command) => {
  const { operands } = readArgs(command.args, { value: '-j= --jobs= -n=' }, { stopAtOperand: true });
  const split = operands.indexOf(':::');
  const items = split < 0 ? command.stdinIfSmall().split('\n').filter(Boolean) : operands.slice(split + 1);
  const template = (split < 0 ? operands : operands.slice(0, split)).join(' ');
  return items
    .slice(0, mostItemsFollowed)
    .map((item) => script(template.includes('{}') ? template.replaceAll('{}', () => item) : `${template} ${item}`));
});

export const finders = [find, fd, xargs, parallel];
