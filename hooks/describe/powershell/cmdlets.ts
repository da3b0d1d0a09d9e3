import { type Effect, exec, files, prints, script } from '../../model/effects.ts';
import { hole } from '../../model/holes.ts';
import { type Args, readArgs } from '../programs/args.ts';
import { sqlFrom } from '../programs/databases/others.ts';
import type { Command, Program } from '../programs/program.ts';
import { partlyKnown, settled } from '../programs/program.ts';

const aliases: Record<string, string> = {
  'remove-item': 'rm ri rd rmdir del erase',
  'get-content': 'cat gc type',
  'set-content': 'add-content out-file clear-content tee-object new-item ac ni clc tee',
  'copy-item': 'cp cpi copy',
  'move-item': 'mv mi move rename-item ren rni',
  'select-string': 'sls',
  'get-childitem': 'ls dir gci get-item gi test-path',
  'invoke-webrequest': 'iwr irm invoke-restmethod',
  'invoke-expression': 'iex',
  cd: 'set-location sl chdir push-location',
  echo: 'write-output write-host',
};

/** The name that a PowerShell command is described under. */
export function cmdletName(typed: string): string {
  const name = typed.toLowerCase();
  return (
    Object.keys(aliases).find((each) => each === name || aliases[each]?.split(' ').includes(name)) ??
    (name.includes('/') ? typed : name)
  );
}

const flags = {
  path: '-path= -literalpath= -filepath= -inputfile=',
  target: '-destination= -newname= -outfile=',
  recursive: '-recurse -r',
  dry: '-whatif',
  query: '-query=',
  filter: '-filter= -include=',
  text: '-value= -pattern= -inputobject=',
  value: '-exclude= -encoding= -erroraction= -ea= -itemtype= -totalcount= -tail= -uri=',
};

type CmdletArgs = Args<keyof typeof flags>;

function cmdlet(name: string, describe: (paths: string[], args: CmdletArgs, command: Command) => Effect[]): Program {
  return partlyKnown(name, (command) => {
    const words = command.args.map((arg) => (arg[0] === '-' ? arg.toLowerCase().replace(/:\$true$/, '') : arg));
    const args = readArgs(words, flags, { singleDash: true, abbreviates: true });
    const given = [...args.values('path'), ...args.operands];
    const paths = given.length > 0 ? given : command.stdinIfSmall().split('\n').filter(Boolean);
    return [settled(command.args), ...(args.has('dry') ? [] : describe(paths, args, command))];
  });
}

/** Plain commands for a Windows shell read the same as in ours, once their paths have forward slashes. */
const windowsShell = partlyKnown('powershell pwsh cmd', ({ name, args }) => {
  const start = args.findIndex((arg) => /^(?:-c|-command|\/\/?c)$/i.test(arg));
  if (start < 0) return [];
  const text = args
    .slice(start + 1)
    .join(' ')
    .replaceAll('\\', '/');
  return [script(name === 'cmd' ? text.replace(/\b(?:rd|rmdir) (?=\/s)/gi, 'del ') : text, { origin: name })];
});

export const cmdlets = [
  windowsShell,
  cmdlet('remove-item', (paths, args) =>
    files(
      'delete',
      args.has('filter') ? paths.map((path) => `${path.replace(/\/?\*$/, '')}/${args.value('filter')}`) : paths,
      { extent: args.has('recursive') ? 'tree' : undefined },
    ),
  ),
  cmdlet('get-content', (paths) => files('read', paths)),
  cmdlet('select-string', (paths, args) =>
    files('read', args.has('text') ? paths : paths.filter((path) => path !== args.operands[0])),
  ),
  cmdlet('set-content', (paths) => files('write', paths.slice(0, 1))),
  cmdlet('copy-item', (paths, args) => exec(['cp', '--', ...paths, ...args.values('target')])),
  cmdlet('move-item', (paths, args) => exec(['mv', '--', ...paths, ...args.values('target')])),
  cmdlet('get-childitem', (paths, args) => {
    const below = (path: string): string =>
      /[*.]\w*$/.test(path) && !/^\.+$/.test(path)
        ? path
        : `${path}/${hole('found')}${args.has('filter') ? `/${args.value('filter')}` : ''}`;
    return [prints((paths.length > 0 ? paths : ['.']).map(below).join('\n'))];
  }),
  cmdlet('invoke-webrequest', (_, args) => [...files('write', args.values('target')), prints(hole('downloaded'))]),
  cmdlet('invoke-sqlcmd', (_, args, command) => sqlFrom(command, undefined, args.values('query'), args.values('path'))),
  cmdlet('invoke-expression', (texts) => [script(texts.join(' '), { origin: 'Invoke-Expression' })]),
];
