import { type Effect, exec, files, prints } from '../../../model/effects.ts';
import { type Fact, formatsDisk } from '../../../model/facts.ts';
import { isKnown } from '../../../model/holes.ts';
import { readArgs } from '../args.ts';
import { fullyKnown, hasFlag, inputOf, partlyKnown, phraseOf, settled } from '../program.ts';

const rm = partlyKnown('rm grm unlink rmdir shred', ({ args: words }) => {
  const args = readArgs(words, { recursive: '-r -R --recursive', value: '-n= -s=' }, { abbreviates: true });
  return files('delete', args.operands, { extent: args.has('recursive') ? 'tree' : undefined });
});

/** cmd.exe's `del` and `rd` spell their flags `/s /q`. */
function withoutSwitches(args: string[]): string[] {
  return args.filter((arg) => !/^\/\/?[fqs]$/i.test(arg));
}

const rimraf = partlyKnown('rimraf del del-cli trash trash-put', ({ args }) =>
  readArgs(withoutSwitches(args), {}).operands.flatMap((path) => {
    const folder = /^(.*?)\/?(?<=^|\/)\*{1,2}(?:\/\*)?$/.exec(path)?.[1];
    return files('delete', [folder === undefined ? path : folder || (path[0] === '/' ? '/' : '.')], {
      extent: folder === undefined ? 'tree' : 'contents',
    });
  }),
);

const tee = fullyKnown('tee sponge', (command) => {
  const args = readArgs(command.args, { append: '-a --append', inert: '-i -p' });
  const contents = args.operands.map((path): Effect => {
    const sources = args.has('append') ? [path, '-'] : [];
    return { kind: 'output', path, text: inputOf(command, sources) };
  });
  return [
    ...files('write', args.operands, { existing: args.has('append') ? 'extended' : undefined }),
    ...contents,
    ...args.unknown,
    prints(command.stdin),
  ];
});

const mkdir = fullyKnown('mkdir', ({ args: words }) => {
  const args = readArgs(words, { inert: '-p -v --parents -m= --mode=' });
  return [...files('mkdir', args.operands), ...args.unknown];
});

const dd = partlyKnown('dd', ({ args }) => {
  const operand = (name: string): string | undefined => args.find((arg) => arg.startsWith(name))?.slice(name.length);
  return [...files('read', [operand('if=')]), ...files('write', [operand('of=')])];
});

/** The files that a unified diff changes. */
export function patchedFiles(diff: string): Fact[] {
  const headers = [...diff.matchAll(/^--- (?:a\/)?([^\t\r\n]+).*\r?\n\+\+\+ (?:b\/)?([^\t\r\n]+)/gm)];
  return files(
    'write',
    headers.map(([, from, to]) => (to === '/dev/null' ? from : to)),
  );
}

const patch = partlyKnown('patch', (command) => {
  const args = readArgs(command.args, { input: '-i= --input=', dry: '--dry-run', value: '-p= -d= -o=' });
  if (args.has('dry')) return [];
  return args.operands[0] ? files('write', [args.operands[0]]) : patchedFiles(inputOf(command, args.values('input'))());
});

const keyTools = partlyKnown('openssl ssh-keygen ssh-add ssh-copy-id keytool mkcert', ({ name, args }) => {
  const after = (flag: RegExp): string[] => args.filter((_, index) => flag.test(args[index - 1] ?? ''));
  if (name !== 'openssl') return [settled(args)];
  const showsKey =
    /^(?:rsa|ec|pkey|pkcs8|pkcs12|enc|base64)$/.test(args[0] ?? '') &&
    !args.includes('-pubout') &&
    !args.includes('-pubin');
  const isQuiet = args.includes('-noout') && !args.includes('-text');
  return [
    settled(args),
    ...files('write', after(/^-(?:key)?out$/), { generated: true }),
    ...(showsKey && !isQuiet ? files('read', after(/^-in$/)) : []),
  ];
});

const formatters = partlyKnown('mkfs mke2fs mkswap wipefs blkdiscard sgdisk parted diskutil', (command) => {
  const phrase = phraseOf(command);
  const erases = {
    wipefs: hasFlag(command, /^-\w*a|^--all/) && !hasFlag(command, /^-\w*n|^--no-act/),
    sgdisk: hasFlag(command, /^-[Zzo]|^--(?:zap|clear)/),
    parted: /\b(?:mklabel|rm)\b/.test(phrase),
    diskutil: /^(?:erase|zero|partition|reformat|secureErase)/.test(phrase),
  }[command.name];
  return (erases ?? true) && (/\/dev\/|\bdisk\d/.test(phrase) || !isKnown(phrase)) ? [formatsDisk] : [];
});

export const fileChangers = [
  rm,
  rimraf,
  tee,
  mkdir,
  dd,
  patch,
  keyTools,
  formatters,
  partlyKnown('touch', ({ args }) =>
    files('write', readArgs(args, { value: '-d= -t= -r=' }).operands, { generated: true, existing: 'kept' }),
  ),
  partlyKnown('venv virtualenv', ({ args }) =>
    exec(['mkdir', ...readArgs(args, { value: '-p= --python= --prompt=' }).operands]),
  ),
  partlyKnown('truncate', ({ args }) => files('write', readArgs(args, { value: '-s= --size= -r=' }).operands)),
  partlyKnown('chmod chown chgrp chattr', ({ args }) =>
    files('mode', args.filter((arg) => !/^-[-Rfhv]/.test(arg)).slice(1)),
  ),
  partlyKnown('vi vim nvim nano ed ex emacs', ({ args }) =>
    files('write', readArgs(args, { value: '-c= -u=' }).operands),
  ),
  partlyKnown('sd', ({ args }) => files('write', readArgs(args, { value: '-f= -n=' }).operands.slice(2))),
];
