import { type Effect, exec, script } from '../../../model/effects.ts';
import { resource } from '../../../model/facts.ts';
import type { Program } from '../../../model/host.ts';
import { absolute } from '../../../paths/locate.ts';
import { basename } from '../../../paths/paths.ts';
import {
  destroys,
  isGiven,
  isReal,
  printsSecret,
  printsValue,
  publishes,
  showsVersion,
  takesNames,
  when,
} from '../actions.ts';
import { readArgs, tailsOf } from '../args.ts';
import { describeJavaScript } from '../languages/interpreters.ts';
import { hasFlag, isDryRun, partlyKnown, settled } from '../program.ts';
import { type Action, deeper, type Subcommand, type Table, tool } from '../tool.ts';
import { adds, changesManifest, manifestChange } from './changes.ts';
import { lists } from './listings.ts';
import { runScript, scriptsIn, workspaceFolders } from './scripts.ts';

const launcherFlags = {
  call: '-c= --call=',
  other: '-y --yes --no --no-install -q --quiet --bun -p= --package= -w= --workspace= --prefix= --registry=',
};

/** Runs a package's program: `prisma@6` is `prisma`, and a git URL or tarball is named by its last part. */
function runPackage(words: string[], cwd?: string): Effect[] {
  const call = readArgs(words, launcherFlags, { stopAtOperand: true }).value('call');
  if (call !== undefined) return [script(call, { cwd })];
  return tailsOf(words, launcherFlags).flatMap(([spec = '', ...rest]) => {
    const name = basename(spec.replace(/(?<=.)@[^/]*$|#.*/, '')).replace(/(?:-[\d.]+)?\.(?:git|tgz)$/, '');
    return exec(name ? [name, ...rest.slice(rest[0] === '--' ? 1 : 0)] : [], { cwd });
  });
}

const folderFlags = '--prefix= -C= --dir= --cwd=';
const everywhereFlags = '-r --recursive --workspaces';
const workspaceFlags = (manager: string): string => (manager === 'npm' ? '-w= --workspace=' : '-F= --filter=');
const otherFlags = `-s --silent --if-present --parallel --stream --registry= --omit= --include= --only= --tag= --cache= --loglevel=
  --reporter= --install-strategy= --store-dir= --mode= --before= --cpu= --os= --userconfig= --network-timeout= --cache-folder=
  --modules-folder= --mutex= --network-concurrency= --backend= --linker= --libc= --min-release-age= --allow-scripts=
  --child-concurrency= --lockfile-dir= --modules-dir= --virtual-store-dir= --package-import-method= --filter-prod= --proxy=
  --https-proxy= --otp=`;

/** The packages that the command is aimed at. */
function foldersOf(command: Subcommand): string[] {
  const args = command.read({ folder: folderFlags, workspace: workspaceFlags(command.name) });
  const base = absolute(command.cwd, args.value('folder') ?? '.');
  const workspace = command.verb[0] === 'workspace' ? command.verb[1] : args.value('workspace');
  const isEverywhere =
    isGiven(command, everywhereFlags) || hasFlag(command, /^-ws$/) || command.verb[0] === 'workspaces';
  const members = workspace || isEverywhere ? workspaceFolders(command, base, workspace) : [];
  return members.length > 0 ? members : [base];
}

const install: Action = (command) => {
  const isSelfUpdate = (name: string): boolean => /^npm(?:@[\w.^~-]+)?$/.test(name) && isGiven(command, '-g --global');
  // A switch may be followed by true or false.
  const names = command.read({}).operands.filter((name) => !/^(?:\.\/?|true|false)$/.test(name) && !isSelfUpdate(name));
  const isOwn = command.name === 'pnpm' && isGiven(command, '--workspace');
  return [settled(command.args), ...(isReal(command) ? adds(isOwn ? names.map(() => 'workspace:*') : names) : [])];
};

function runNamed(command: Subcommand, [name = '', ...args]: string[]): Effect[] {
  const isNpm = command.name === 'npm';
  const passed = isNpm ? readArgs(args, command.flags).operands : args.filter((arg) => arg !== '--');
  const folders = foldersOf(command);
  const scripts = folders.flatMap((folder) => runScript(command, folder, name, passed));
  if (scripts.length > 0) return [settled(command.args), ...scripts];
  // The others fall back to a program in node_modules.
  return isNpm || !name ? [settled([name])] : exec([name, ...args], { cwd: folders[0] });
}

const runVerb: Action = (command) => runNamed(command, [command.verb.at(-1) ?? '', ...command.args]);

const setsFields: Action = (command) => {
  const fields = command.read({ json: '--json' }).operands.map((pair) => pair.replace(/=.*/s, ''));
  return [settled(command.args), { ...manifestChange, fields }];
};

const bumpsVersion: Action = (command) => [
  settled(command.args),
  { ...manifestChange, fields: ['version'] },
  ...foldersOf(command).flatMap((folder) =>
    ['preversion', 'version', 'postversion'].flatMap((name) => runScript(command, folder, name, [])),
  ),
];

const listingFlags = `-a -g -l -p -r -D -P -R -A --all --global --long --json --parseable --depth= --prod --production --dev --omit=
  --include= --recursive --workspaces --workspace= --filter= --package-lock-only --audit-level= --level= --pattern= --format=
  --silent`;

/** Only npm never runs a script of the project's by its bare name. */
function listing(subject: 'local' | 'remote'): Action {
  return (command) => {
    const { scripts } = scriptsIn(command, command.cwd, 'package.json');
    const isScript = command.name !== 'npm' && Object.hasOwn(scripts, command.verb.at(-1) ?? '');
    return (isScript ? runVerb : lists(`${listingFlags} ${workspaceFlags(command.name)}`, subject))(command);
  };
}

const publish: Action = (command) => {
  const registry = command.read({ registry: '--registry=' }).value('registry') ?? '';
  return /^https?:\/\/(?:localhost|127\.0\.0\.1)[:/]/.test(registry) ? [] : publishes(command);
};

const verbs: Table = {
  'i|in|ins|inst|insta|install|isnt*|add|a|install-test|it': install,
  'uninstall|unlink|un|remove|rm|r|update|up|upgrade|pkg fix|audit fix': when(
    '-g --global',
    takesNames,
    changesManifest,
  ),
  'pkg set|pkg delete': setsFields,
  'set-script *': ({ verb, args }) => [settled(args), { ...manifestChange, fields: [`scripts.${verb.at(-1)}`] }],
  'version *': bumpsVersion,
  'exec|x|dlx': (command) => runPackage(command.args, foldersOf(command)[0]),
  'run|run-script|rum|urn': (command) =>
    tailsOf(command.args, command.flags).flatMap((words) => runNamed(command, words)),
  t: (command) => runNamed(command, ['test', ...command.args]),
  'test|start|stop|restart': runVerb,
  'publish|npm publish': publish,
  'unpublish|deprecate': destroys,
  '': (command) => (command.name === 'npm' ? showsVersion(command) : []),
  'token create': printsSecret,
  'ls|list|ll|la|why|explain|query|root|prefix|pkg get|pm ls,why|licenses list,ls|workspaces list,info':
    listing('local'),
  'outdated|audit|view|info|show|v|search|npm info,audit|dist-tag ls': listing('remote'),
  'config get': printsValue(listing('local')),
};

function manager(name: string, table: Table): Program {
  return tool(name, table, { other: `${folderFlags} ${everywhereFlags} ${workspaceFlags(name)} ${otherFlags}` });
}

const bunVerbs = manager('bun', { ...verbs, '*': runVerb }).describe;

const bun: Program = {
  names: 'bun',
  describe(command) {
    const [first = ''] = readArgs(command.args, {}, { stopAtOperand: true }).operands;
    const runsCode = hasFlag(command, /^(?:-e|--eval|-p)$/) || /\.[cm]?[jt]s$/.test(first);
    return runsCode ? describeJavaScript(command) : bunVerbs(command);
  },
};

const runAll = partlyKnown('run-s run-p npm-run-all', (command) => {
  const names = Object.keys(scriptsIn(command, command.cwd, 'package.json').scripts);
  const scripts = readArgs(command.args, {}).operands.flatMap((pattern) =>
    names.filter((name) => (pattern.endsWith('*') ? name.startsWith(pattern.replace(/\*+$/, '')) : name === pattern)),
  );
  return [settled(command.args), ...scripts.flatMap((name) => runScript(command, command.cwd, name, []))];
});

const turbo = partlyKnown('turbo lerna', (command) => {
  const { value, operands } = readArgs(command.args, { workspace: '-F= --filter= --scope=' });
  const members = isDryRun(command) ? [] : workspaceFolders(command, command.cwd, value('workspace'));
  return [
    ...(command.name === 'lerna' && operands[0] === 'publish' && !isDryRun(command) ? [resource('publish')] : []),
    settled(operands),
    ...members.flatMap((folder) => operands.flatMap((name) => runScript(command, folder, name, []))),
  ];
});

const concurrently = partlyKnown('concurrently', ({ args }) =>
  readArgs(args, { value: '-n= --names= -c= --prefix-colors= -p= --prefix= -s= --success=' }).operands.map((text) =>
    script(text.replace(/^(npm|pnpm|yarn|bun):/, '$1 run ')),
  ),
);

export const nodePackageTools = [
  manager('npm', verbs),
  manager('pnpm', { ...verbs, '*': runVerb }),
  manager('yarn', { ...verbs, 'workspace *|workspaces foreach|workspaces|global': deeper, '*': runVerb }),
  bun,
  runAll,
  turbo,
  concurrently,
  { names: 'npx pnpx bunx', describe: ({ args }) => runPackage(args) },
  tool('corepack', { 'npm*|pnpm*|yarn*': ({ verb, args }) => exec([verb.join('').replace(/@.*/, ''), ...args]) }),
  partlyKnown('ncu npm-check-updates', (command) => (hasFlag(command, /^(?:-u|--upgrade)$/) ? [manifestChange] : [])),
  tool('expo', { install, publish: publishes }),
] satisfies Program[];
