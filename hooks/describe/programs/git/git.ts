import { type Effect, exec, files, script } from '../../../model/effects.ts';
import { type Fact, type GitFact, unknown } from '../../../model/facts.ts';
import { quoteWord } from '../../../model/quote.ts';
import { absolute } from '../../../paths/locate.ts';
import { ancestors } from '../../../paths/paths.ts';
import { asksForHelp, readArgs } from '../args.ts';
import { patchedFiles } from '../files/changers.ts';
import { type Command, inputOf, program } from '../program.ts';
import { hasFlag, notARead } from '../unrecognised.ts';
import { describeInspection } from './inspection.ts';

const act = (action: GitFact['action'], when = true, branches?: string[]): Fact[] =>
  when ? [{ kind: 'git', action, branches }] : [];
const abbreviates = { abbreviates: true };

function gitFolder(command: Command): string | undefined {
  const marker = ancestors(command.cwd)
    .map((folder) => `${folder}/.git`)
    .find(command.kind);
  if (!marker || command.kind(marker) === 'folder') return marker;
  return absolute(marker.slice(0, -5), command.contents(marker)().replace('gitdir:', '').trim());
}

function currentBranch(command: Command): string {
  const folder = gitFolder(command);
  return folder ? (/^ref: refs\/heads\/(.*)/.exec(command.contents(`${folder}/HEAD`)())?.[1] ?? '') : '';
}

function isBranch(command: Command, name: string): boolean {
  const folder = gitFolder(command);
  const packed = command.kind(`${folder}/packed-refs`) ? command.contents(`${folder}/packed-refs`)() : '';
  const refs = [`refs/heads/${name}`, `refs/remotes/${name}`, `refs/remotes/origin/${name}`];
  return refs.some((ref) => command.kind(`${folder}/${ref}`) === 'file' || packed.includes(` ${ref}\n`));
}

function push(command: Command, settings: string[]): Fact[] {
  const args = readArgs(
    command.args,
    {
      force: '-f --force --mirror',
      lease: '--force-with-lease=?',
      deletes: '-d --delete --prune',
      all: '--all --branches',
      dry: '-n --dry-run',
      other: '-o= --push-option= --repo= --receive-pack= --exec= --force-if-includes --follow-tags',
    },
    abbreviates,
  );
  if (args.has('dry')) return [];
  const refs = args.operands.slice(1);
  const isForced =
    args.has('force') ||
    refs.some((ref) => ref[0] === '+') ||
    settings.some((each) => /^remote\..*\.(?:mirror(?:=true)?$|push=\+)/.test(each));
  const branches = (): string[] =>
    (refs.length > 0 ? refs : [args.has('all') ? 'main' : 'HEAD']).map((ref) =>
      /^(?:HEAD|@|\0\w+\0)$/.test(ref) ? currentBranch(command) : ref.replace(/^.*:/, '').replace(/^refs\/heads\//, ''),
    );
  return [
    ...act('force-push', isForced),
    ...act('delete-remote', args.has('deletes') || refs.some((ref) => /^:./.test(ref))),
    ...(args.has('lease') ? act('lease-push', true, branches()) : []),
    ...act('push'),
  ];
}

function checkout(command: Command): Fact[] {
  const args = readArgs(
    command.args,
    {
      force: '-f --force --pathspec-from-file=',
      branch: '-b= -B= --orphan= -t --track=? -d --detach',
      keeps: '-2 -3 --ours --theirs -p --patch --conflict=',
    },
    abbreviates,
  );
  const [first = '', second] = args.operands;
  const looksLikePath =
    /^\.\.?(?:\/|$)|^:|\/$|\*|^\0f|\.(?!x$)[a-z]{1,5}$/.test(first) || (first !== '' && !!command.kind(first));
  const namesPaths =
    args.dashes === undefined
      ? second !== undefined || (looksLikePath && !isBranch(command, first))
      : args.dashes < args.operands.length;
  return act('discard', args.has('force') || (namesPaths && !args.has('branch') && !args.has('keeps')));
}

const subcommands: Record<string, (command: Command, settings: string[]) => Effect[]> = {
  push,
  'send-pack': push,
  checkout,
  subtree: ({ args }) => act('push', args.includes('push')),
  switch({ args }) {
    const spec = { force: '-f --force --discard-changes', branch: '-c= -C= --create= --force-create=' };
    return act('discard', readArgs(args, spec, abbreviates).has('force'));
  },
  reset: (command) => act('discard', hasFlag(command, /^--ha(?:rd?)?$/)),
  'checkout-index': (command) => act('discard', hasFlag(command, /^-\w*f|^--force/) && !hasFlag(command, /^--prefix/)),
  'read-tree': (command) => act('discard', hasFlag(command, /^--reset/) && hasFlag(command, /^-u/)),
  restore({ args: words }) {
    const { has } = readArgs(
      words,
      {
        staged: '-S --staged',
        tree: '-W --worktree',
        keeps: '-2 -3 --ours --theirs -p --patch',
        value: '-s= --source=',
      },
      abbreviates,
    );
    return act('discard', (has('tree') || !has('staged')) && !has('keeps'));
  },
  clean({ args: words }, settings) {
    const { has } = readArgs(words, { force: '-f --force', dry: '-n --dry-run', value: '-e= --exclude=' }, abbreviates);
    return act('discard', (has('force') || settings.some((each) => /^clean\.requireforce/i.test(each))) && !has('dry'));
  },
  worktree: (command) => act('discard', command.args[0] === 'remove' && hasFlag(command, /^(?:-f+|--force)$/)),
  stash: ({ args }) =>
    act('drop-saved', /^(?:drop|clear)$/.test(args.find((arg) => arg[0] !== '-') ?? '') && !args.includes('-m')),
  branch({ args: words }) {
    const { has } = readArgs(
      words,
      { both: '-D', deletes: '-d --delete', force: '-f --force', remote: '-r --remotes', value: '--format=' },
      abbreviates,
    );
    return act('drop-saved', (has('both') || (has('deletes') && has('force'))) && !has('remote'));
  },
  reflog: (command) =>
    act('drop-saved', /^(?:expire|delete)$/.test(command.args[0] ?? '') && !hasFlag(command, /^(?:-n|--dry-run)$/)),
  'update-ref': ({ args }) =>
    act('drop-saved', args.includes('-d') && args.some((arg) => /^refs\/(?:heads|stash)/.test(arg))),
  'filter-branch': () => act('drop-saved'),
  'filter-repo': (command) => act('drop-saved', !hasFlag(command, /^--(?:analyze|dry-run)$/)),
  submodule(command) {
    const start = command.args.indexOf('foreach');
    const resets = command.args.includes('deinit') || command.args.includes('update');
    if (start < 0) return act('discard', resets && hasFlag(command, /^(?:-f|--force)$/));
    return [
      script(readArgs(command.args.slice(start + 1), {}, { stopAtOperand: true }).operands.join(' '), {
        cwd: 'submodule',
      }),
    ];
  },
  rebase: ({ args }) =>
    readArgs(args, { run: '-x= --exec=' })
      .values('run')
      .map((text) => script(text)),
  bisect: ({ args }) => exec(args[0] === 'run' ? args.slice(1) : []),
  add: (command) =>
    hasFlag(command, /^(?:-n|--dry-run)$/)
      ? []
      : files(
          'mention',
          readArgs(command.args, {}).operands.filter((path) => path[0] !== ':'),
        ),
  mv: ({ args }) => exec(['mv', ...args]),
  rm({ args: words }) {
    const args = readArgs(words, { keeps: '--cached -n --dry-run', recursive: '-r', force: '-f --force' });
    // Without force, git removes only what it can bring back.
    return args.has('keeps')
      ? []
      : files('delete', args.operands, { recursive: args.has('recursive') && args.has('force') });
  },
  apply(command) {
    const args = readArgs(command.args, {
      looks: '--check --stat --numstat --summary --cached',
      value: '-p= --directory= --exclude= --include=',
    });
    return args.has('looks') ? [] : patchedFiles(inputOf(command, args.operands)());
  },
};

export const git = program('git', (command) => {
  const args = readArgs(
    command.args,
    {
      folder: '-C=',
      setting: '-c=',
      other: '--git-dir= --work-tree= --namespace= --config-env=',
      inert: '-P --no-pager --no-optional-locks --version',
    },
    { stopAtOperand: true },
  );
  const [name = '', ...rest] = args.operands;
  const settings = args.values('setting');
  const doubts =
    args.has('setting') || args.has('other')
      ? [unknown('These git options can make it run another program.')]
      : args.unknown;
  if (args.has('folder')) {
    const cwd = args.values('folder').reduce(absolute, command.cwd);
    return [...doubts, ...exec(['git', ...settings.flatMap((each) => ['-c', each]), ...args.operands], { cwd })];
  }
  const alias = settings.findLast((each) => each.startsWith(`alias.${name}=`));
  if (alias) {
    const text = alias.slice(alias.indexOf('=') + 1);
    const others = settings.filter((each) => each !== alias).map((each) => `-c ${quoteWord(each)}`);
    return [
      ...doubts,
      script(`${text[0] === '!' ? text.slice(1) : `git ${others.join(' ')} ${text}`} "$@"`, { args: ['git', ...rest] }),
    ];
  }
  const inner = { ...command, args: rest };
  const inspection = describeInspection(name, inner);
  if (inspection) return [...doubts, ...inspection];
  const describe = Object.hasOwn(subcommands, name) && !asksForHelp(rest) ? subcommands[name] : undefined;
  return [notARead({ ...command, name: `git ${name}` }), ...(describe?.(inner, settings) ?? [])];
});
