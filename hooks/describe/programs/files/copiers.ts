import { type Effect, files } from '../../../model/effects.ts';
import type { FileDetails, FileFact } from '../../../model/file-facts.ts';
import { basename } from '../../../paths/paths.ts';
import { readArgs } from '../args.ts';
import type { Command } from '../program.ts';
import { partlyKnown, settled } from '../program.ts';

/** Each source with the path it ends up at. */
function transfers(command: Command, operands: string[], folder?: string): [from: string, to: string][] {
  const sources = folder === undefined ? operands.slice(0, -1) : operands;
  const target = folder ?? operands.at(-1) ?? '';
  const isFolder =
    folder !== undefined || sources.length > 1 || /(?:^|\/)\.{0,2}$/.test(target) || command.kind(target) === 'folder';
  return sources.map((source) => [source, isFolder ? `${target}/${basename(source)}` : target]);
}

const cp = partlyKnown('cp mv install ln', (command) => {
  const args = readArgs(command.args, {
    folder: '-t= --target-directory=',
    itself: '-T --no-target-directory',
    keeps: command.name === 'ln' ? '' : '-n --no-clobber',
    makesFolders: command.name === 'install' ? '-d' : '',
    value: '-m= -o= -g= -S= --mode=',
  });
  if (args.has('makesFolders')) return [];
  const [source = '', target = ''] = args.operands;
  const pairs = args.has('itself')
    ? [[source, target] as const]
    : transfers(command, args.operands, args.value('folder'));
  return pairs.flatMap(([from, to]): Effect[] => {
    const isLinkToSameName = command.name === 'ln' && basename(from) === basename(to);
    return [
      settled([args.value('folder') ?? args.operands.at(-1) ?? '']),
      ...files(isLinkToSameName ? 'list' : 'read', [from]),
      ...(command.name === 'mv' ? files('move', [from], { extent: 'tree' }) : []),
      ...files('write', [to], {
        generated: true,
        existing: args.has('keeps') || command.args.includes('--update=none') ? 'kept' : undefined,
      }),
      ...(command.name === 'ln' ? [{ kind: 'link', path: to, target: from } as const] : []),
      { kind: 'output', path: to, text: command.contents(from) },
    ];
  });
});

/** `host:path` is a path on that host. */
function located<Access extends FileFact['access']>(
  command: Command,
  access: Access,
  path: string,
  details?: FileDetails<Access>,
): Effect[] {
  const remote = /^[^/]{2,}?:(?!\/\/)(.*)/s.exec(path)?.[1];
  if (remote === undefined) return path.includes('://') ? [] : files(access, [path], details);
  const whole = remote[0] === '/' ? remote : `${command.place.home}/${remote.replace(/^~/, '')}`;
  return files(access, [whole], details).map((fact) => ({ ...fact, remote: 'host' }));
}

const rsync = partlyKnown('rsync scp', (command) => {
  const args = readArgs(command.args, {
    deletes: '--delete --del --delete-before --delete-during --delete-delay --delete-after --delete-excluded',
    moves: '--remove-source-files',
    dry: '-n --dry-run --list-only',
    value:
      command.name === 'scp'
        ? '-i= -P= -o= -F= -J= -l='
        : `-e= --rsh= -f= --filter= --exclude= --include= --exclude-from= --include-from= --files-from= --chmod= --chown= --bwlimit=
          --timeout= --port= --log-file= --link-dest= --backup-dir= --rsync-path= --password-file= --max-size=`,
  });
  if (args.has('dry')) return [settled(command.args)];
  const target = args.operands.at(-1) ?? '';
  return transfers(command, args.operands).flatMap(([from, to]) => {
    const mirror = /(?:^|\/)\.?$/.test(from) ? target : `${target}/${basename(from)}`;
    return [
      settled([from, target]),
      ...located(command, 'read', from),
      ...located(command, 'write', to, { generated: true }),
      ...(args.has('moves') ? located(command, 'move', from, { extent: 'tree' }) : []),
      ...(args.has('deletes') ? located(command, 'delete', mirror, { extent: 'contents' }) : []),
    ];
  });
});

const tar = partlyKnown('tar gtar bsdtar', ({ args: [first = '', ...rest] }) => {
  const args = readArgs([first[0] === '-' ? first : `-${first}`, ...rest], {
    packs: '-c -r -u --create',
    folder: '-C= --directory=',
    moves: '--remove-files',
    value: '-f= --file= --exclude= -X= -T= --exclude-from=',
  });
  const folder = args.value('folder');
  const paths = args.has('packs')
    ? args.operands.map((path) => (folder && path[0] !== '/' ? `${folder}/${path}` : path))
    : [];
  return [...files('read', paths), ...(args.has('moves') ? files('move', paths, { extent: 'tree' }) : [])];
});

const zip = partlyKnown('zip', ({ args }) => {
  const excluded = args.findIndex((arg) => arg === '-x' || arg === '--exclude');
  return files('read', readArgs(excluded < 0 ? args : args.slice(0, excluded), { value: '-P=' }).operands.slice(1));
});

export const copiers = [cp, rsync, tar, zip];
