import { type Effect, exec, script } from '../../../model/effects.ts';
import type { PackageFact } from '../../../model/facts.ts';
import { absolute } from '../../../paths/locate.ts';
import { basename } from '../../../paths/paths.ts';
import { readArgs } from '../args.ts';
import { describeJavaScript } from '../languages/interpreters.ts';
import { hasFlag, isDryRun, partlyKnown } from '../program.ts';
import { runScript, scriptsIn, workspaceFolders } from './scripts.ts';

export function adds(names: string[]): PackageFact[] {
  return names.length > 0 ? [{ kind: 'package', action: 'add', names }] : [];
}

export const changesManifest: PackageFact = { kind: 'package', action: 'change', names: [] };

/** Runs a package's program: `prisma@6` is `prisma`, and a git URL or tarball is named by its last part. */
function runPackage(words: string[], cwd?: string): Effect[] {
  const args = readArgs(
    words,
    { call: '-c= --call=', value: '-p= --package= -w= --workspace= --prefix= --registry=' },
    { stopAtOperand: true },
  );
  const [spec = '', ...rest] = args.operands;
  if (args.has('call')) return [script(args.value('call') ?? '', { cwd })];
  const name = basename(spec.replace(/(?<=.)@[^/]*$|#.*/, '')).replace(/(?:-[\d.]+)?\.(?:git|tgz)$/, '');
  return exec(name ? [name, ...rest.filter((word, index) => index > 0 || word !== '--')] : [], { cwd });
}

function flagsOf(manager: string): Record<'folder' | 'workspace' | 'value', string> {
  return {
    folder: '--prefix= -C= --dir= --cwd=',
    workspace: manager === 'npm' ? '-w= --workspace=' : '-F= --filter=',
    value: `--registry= --omit= --include= --only= --tag= --cache= --loglevel= --reporter= --install-strategy= --store-dir= --mode= --before=
      --cpu= --os= --userconfig= --network-timeout= --cache-folder= --modules-folder= --mutex= --network-concurrency= --backend= --linker=
      --libc= --min-release-age= --allow-scripts= --child-concurrency= --lockfile-dir= --modules-dir= --virtual-store-dir=
      --package-import-method= --filter-prod= --proxy= --https-proxy= --otp=`,
  };
}

const manager = partlyKnown('npm pnpm yarn bun', (command) => {
  const spec = flagsOf(command.name);
  const all = readArgs(command.args, spec);
  let words = readArgs(command.args, spec, { stopAtOperand: true }).operands;
  const workspace = words[0] === 'workspace' ? words[1] : all.value('workspace');
  words = words.slice(words[0] === 'workspace' ? 2 : words[0] === 'global' ? 1 : 0);
  const base = absolute(command.cwd, all.value('folder') ?? '.');
  const isEverywhere = !workspace && hasFlag(command, /^(?:-r|--recursive|-ws|--workspaces)$/);
  const members = workspace || isEverywhere ? workspaceFolders(command, base, workspace) : [];
  const [folder = base] = members;
  const [action = '', ...rest] = words;
  const { operands } = readArgs(rest, spec);
  if (/^(?:exec|x|dlx)$/.test(action)) return runPackage(rest, folder);
  if (command.name === 'bun' && (hasFlag(command, /^(?:-e|--eval|-p)$/) || /\.[cm]?[jt]s$/.test(action)))
    return describeJavaScript(command);
  const isGlobal = hasFlag(command, /^(?:-g|--global)$/);
  // A switch may be followed by true or false.
  const isPackage = (name: string): boolean =>
    !/^(?:\.\/?|true|false)$/.test(name) && !(isGlobal && /^npm(?:@[\w.^~-]+)?$/.test(name));
  if (/^(?:i|in|ins|insta?|install|isnt\w*|add|a|install-test|it)$/.test(action))
    return isDryRun(command) ? [] : adds(operands.filter(isPackage));
  const changes =
    /^(?:(?:uninstall|unlink|un|remove|rm|r|update|up|upgrade)(?: |$)|pkg (?:set|delete|fix)|audit fix|version .|set-script)/;
  if (changes.test([action, ...operands].join(' '))) return isDryRun(command) || isGlobal ? [] : [changesManifest];
  const isRun = /^(?:run|run-script|rum|urn)$/.test(action);
  if (command.name === 'npm' && !isRun && !/^(?:test|t|start|stop|restart)$/.test(action)) return [];
  const [name = '', ...args] = isRun
    ? readArgs(rest, spec, { stopAtOperand: true }).operands
    : [action === 't' ? 'test' : action, ...rest];
  const passed = command.name === 'npm' ? readArgs(args, spec).operands : args.filter((arg) => arg !== '--');
  const scripts = (members.length > 0 ? members : [base]).flatMap((each) => runScript(command, each, name, passed));
  // The others fall back to a program in node_modules.
  return scripts.length > 0 || command.name === 'npm' || !name ? scripts : exec([name, ...args], { cwd: folder });
});

const runAll = partlyKnown('run-s run-p npm-run-all', (command) =>
  readArgs(command.args, {}).operands.flatMap((pattern) => {
    const names = Object.keys(scriptsIn(command, command.cwd, 'package.json').scripts);
    const matching = names.filter((name) =>
      pattern.endsWith('*') ? name.startsWith(pattern.replace(/\*+$/, '')) : name === pattern,
    );
    return matching.flatMap((name) => runScript(command, command.cwd, name, []));
  }),
);

const turbo = partlyKnown('turbo lerna', (command) => {
  const args = readArgs(command.args, { workspace: '-F= --filter= --scope=' });
  const members = isDryRun(command) ? [] : workspaceFolders(command, command.cwd, args.value('workspace'));
  return members.flatMap((folder) => args.operands.flatMap((name) => runScript(command, folder, name, [])));
});

const concurrently = partlyKnown('concurrently', ({ args }) =>
  readArgs(args, { value: '-n= --names= -c= --prefix-colors= -p= --prefix= -s= --success=' }).operands.map((text) =>
    script(text.replace(/^(npm|pnpm|yarn|bun):/, '$1 run ')),
  ),
);

export const nodePackageTools = [
  manager,
  runAll,
  turbo,
  concurrently,
  partlyKnown('npx pnpx bunx', ({ args }) => runPackage(args)),
  partlyKnown('corepack', ({ args }) => exec(/^(?:npm|pnpm|yarn)/.test(args[0] ?? '') ? args : [])),
  partlyKnown('ncu npm-check-updates', (command) => (hasFlag(command, /^(?:-u|--upgrade)$/) ? [changesManifest] : [])),
  partlyKnown('expo', ({ args }) => adds(args[0] === 'install' ? readArgs(args.slice(1), {}).operands : [])),
];
