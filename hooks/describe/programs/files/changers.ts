import { type Effect, exec, files, outputs, prints } from '../../../model/effects.ts';
import type { Fact } from '../../../model/facts.ts';
import { found, isKnown } from '../../../model/holes.ts';
import type { Program } from '../../../model/host.ts';
import { readArgs } from '../args.ts';
import { fullyKnown, inputOf, partlyKnown, settled } from '../program.ts';
import { below } from './destinations.ts';

const rm = partlyKnown('rm grm unlink rmdir shred srm', ({ args: words }) => {
  const args = readArgs(words, { recursive: '-r -R --recursive', value: '-n= -s=' }, { abbreviates: true });
  return files('delete', args.operands, { extent: args.has('recursive') ? 'tree' : undefined });
});

/** These expand globs themselves, so a quoted `folder/*` or `folder/**` empties the folder. */
function globDeletion(path: string): Fact[] {
  const folder = /^(.*?)\/?(?<=^|\/)\*{1,2}(?:\/\*)?$/.exec(path)?.[1];
  // Any other glob picks by name below its first folders, as find does.
  const picked = path.replace(/(?<=^|\/)(?:\*\*\/|(?=[^/]*\*))/, `./${found}/`);
  if (folder === undefined) return files('delete', [picked], { extent: 'tree' });
  return files('delete', [folder || (path[0] === '/' ? '/' : '.')], { extent: 'contents' });
}

/** An agent on Windows may type cmd.exe's `del /s /q` into Bash, and does not mean folders named `/s` and `/q`. */
const isSwitch = (word: string): boolean => /^\/\/?[fqs]$/i.test(word);

const rimraf = partlyKnown('rimraf del del-cli trash trash-put', ({ args }) =>
  readArgs(args, {}).operands.flatMap((path) => (isSwitch(path) ? [] : globDeletion(path))),
);

const tee = fullyKnown('tee sponge', (command) => {
  const spec = { append: '-a --append', inert: '-i -p --ignore-interrupts' };
  const args = readArgs(command.args, spec);
  // To BSD tee, an `-a` after the first file is another file.
  const appends = readArgs(command.args, spec, { stopAtOperand: true }).has('append');
  const contents = args.operands.map(
    (path): Effect => ({ kind: 'output', path, text: command.stdin, appends: args.has('append') }),
  );
  return [
    ...files('write', args.operands, { existing: appends ? 'extended' : undefined }),
    ...contents,
    ...args.unknown,
    prints(command.stdin),
  ];
});

const mkdir = fullyKnown('mkdir', ({ args: words }) => {
  const args = readArgs(words, { inert: '-p -v --parents --verbose -m= --mode=' });
  return [...files('mkdir', args.operands), ...args.unknown];
});

const dd = partlyKnown('dd', ({ args }) => {
  const values = (name: string): string[] =>
    args.filter((arg) => arg.startsWith(`${name}=`)).map((arg) => arg.slice(name.length + 1));
  const has = (name: string, option: string): boolean => values(name).some((list) => list.split(',').includes(option));
  // Without `notrunc`, dd empties the file before it appends.
  const appends = has('oflag', 'append') && has('conv', 'notrunc');
  return [
    ...files('read', values('if')),
    ...files('write', values('of'), { existing: appends ? 'extended' : undefined }),
  ];
});

const truncate = partlyKnown('truncate', ({ args: words }) => {
  const args = readArgs(words, { size: '-s= --size=', value: '-r= --reference=' }, { abbreviates: true });
  const onlyGrows = /^[+>%]/.test(args.value('size') ?? '');
  return [settled(words), ...files('write', args.operands, { existing: onlyGrows ? 'extended' : undefined })];
});

/** The names in each header of a diff. Git writes a pure rename without one. */
const headers = [
  /^--- ([^\t\r\n]+).*\r?\n\+\+\+ ([^\t\r\n]+)/gm,
  /^\*\*\* ([^\t\r\n]+).*\r?\n--- ([^\t\r\n]+).*\r?\n\*{15}/gm,
];
const renames = /^rename from (.+?)\r?\nrename to (.+?)\r?$/gm;

/** The files that a diff changes. `strip` is the number of leading folders to drop, if not just git's `a/` and `b/`. */
export function patchedFiles(diff: string, strip?: number, folder = '.'): Fact[] {
  const placed = (quoted: string): string => {
    const name = quoted.replace(/^"(.*)"$/, '$1');
    return below(folder, strip === undefined ? name.replace(/^[ab]\//, '') : name.split('/').slice(strip).join('/'));
  };
  const changes = headers
    .flatMap((header) => [...diff.matchAll(header)])
    .flatMap(([, from = '', to = '']) => {
      if (to === '/dev/null') return files('delete', [placed(from)]);
      // Given two names, patch changes the one that exists.
      return files('write', [...new Set(from === '/dev/null' ? [placed(to)] : [placed(to), placed(from)])]);
    });
  const moves = [...diff.matchAll(renames)].flatMap(([, from = '', to = '']) => [
    ...files('move', [below(folder, from)]),
    ...files('write', [below(folder, to)]),
  ]);
  const isUnseen = changes.length === 0 && !isKnown(diff);
  return [...changes, ...moves, ...(isUnseen ? files('write', [folder]) : [])];
}

const patch = partlyKnown('patch gpatch', (command) => {
  const spec = {
    input: '-i= --input=',
    output: '-o= --output=',
    folder: '-d= --directory=',
    strip: '-p= --strip=',
    dry: '--dry-run -C --check',
    value: '-r= --reject-file= -F= --fuzz= -D= -B= -V= -Y= -z= --suffix=',
  };
  const args = readArgs(command.args, spec, { abbreviates: true });
  if (args.has('dry')) return [];
  const folder = args.value('folder') ?? '.';
  if (args.has('output'))
    return outputs(args.values('output').map((path) => (path === '-' ? path : below(folder, path))));
  if (args.operands[0]) return files('write', [below(folder, args.operands[0])]);
  const diff = inputOf(
    command,
    args.values('input').map((path) => below(folder, path)),
  )();
  return patchedFiles(diff, args.has('strip') ? Number(args.value('strip')) : undefined, folder);
});

/** The first operand is the mode or owner, which may begin with a dash, unless `--reference` gives it. */
const chmod = partlyKnown('chmod chown chgrp chattr chflags', ({ args }) => {
  const operands = args.filter((arg) => !/^-(?:-|[RfhvcHLP]+$)/.test(arg));
  const hasReference = args.some((arg) => arg.startsWith('--reference='));
  const executable = /^(?:[ugoa]*\+x|0?7[05][05])$/.test(operands[0] ?? '');
  return [settled(args), ...files('mode', operands.slice(hasReference ? 0 : 1), { executable })];
});

const touch = partlyKnown('touch', ({ args }) => {
  const { operands } = readArgs(args, { value: '-d= -t= -r= --date= --reference=' });
  return [settled(args), ...files('write', operands, { generated: true, existing: 'kept' })];
});

/** Rewrites its operands in place, after `skipped` that say how. With a `dry` flag it only shows them. */
function editor(names: string, { value = '', dry = '', skipped = 0 }): Program {
  return partlyKnown(names, ({ args: words }) => {
    const args = readArgs(words, { value, dry });
    const [how, paths] = [args.operands.slice(0, skipped), args.operands.slice(skipped)];
    return [settled(how), ...files(args.has('dry') ? 'read' : 'write', paths)];
  });
}

export const fileChangers = [
  rm,
  rimraf,
  tee,
  mkdir,
  dd,
  truncate,
  patch,
  chmod,
  touch,
  editor('vi vim nvim nano ed ex emacs', { value: '-c= -u=' }),
  editor('sd', { value: '-f= -n= --flags=', dry: '-p --preview', skipped: 2 }),
  editor('dos2unix unix2dos', { value: '-c=', dry: '-i=? --info=? -O --to-stdout' }),
  partlyKnown('shuf', ({ args }) => outputs(readArgs(args, { output: '-o= --output=' }).values('output'))),
  partlyKnown('venv virtualenv', ({ args }) =>
    exec(['mkdir', ...readArgs(args, { value: '-p= --python= --prompt=' }).operands]),
  ),
];
