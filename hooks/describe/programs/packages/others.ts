import { type Effect, exec, script } from '../../../model/effects.ts';
import { startsWithHole } from '../../../model/holes.ts';
import { type FlagSpec, readArgs, takingValues } from '../args.ts';
import type { Command, Program } from '../program.ts';
import { isDryRun, partlyKnown } from '../program.ts';
import { adds, changesManifest } from './node.ts';
import { scriptsIn } from './scripts.ts';

interface Manager {
  valueFlags: string;
  /** Each matches the leading subcommands. */
  adds: RegExp;
  changes?: RegExp;
  runs?: RegExp;
  other?(command: Command, operands: string[]): Effect[];
}

/** The project itself, or a package that it has just built. */
const local = /^[./]|^[\w-]+\/(?:[\w./-]*\.(?:whl|gem|tar\.gz))?$|\.(?:whl|gem)$/;
const packagingTools = /^(?:pip|setuptools|wheel|bundler)(?:$|[=<>])/;

/** The command that follows `depth` subcommands, each of which may have flags of its own. */
function commandAfter(args: string[], depth: number, spec: FlagSpec<string>): string[] {
  const { operands } = readArgs(args, spec, { stopAtOperand: true });
  if (depth > 0) return commandAfter(operands.slice(1), depth - 1, spec);
  return operands[0]?.endsWith('.py') ? ['python', ...operands] : operands;
}

function manager(names: string, { valueFlags, adds: adding, changes, runs, other }: Manager): Program {
  return partlyKnown(names, (command) => {
    const spec = {
      // To pip and uv, -C is a build setting.
      folder: /^(?:pip|uv)/.test(names) ? '--directory=' : '-C= --directory=',
      editable: '-e= --editable=',
      upgrade: '-u -U --upgrade -P= --upgrade-package=',
      value: takingValues(`-C ${valueFlags}`),
    };
    const args = readArgs(
      command.args.filter((arg) => arg[0] !== '+'),
      spec,
    );
    const phrase = `${args.operands.join(' ')} `;
    const wordsMatching = (pattern?: RegExp): number | undefined => pattern?.exec(phrase)?.[0].trim().split(' ').length;
    const depth = wordsMatching(runs);
    if (depth) return exec(commandAfter(command.args, depth, spec), { cwd: args.value('folder') });
    if (isDryRun(command)) return [];
    const start = wordsMatching(adding);
    const urls = args.values('editable').filter((each) => each.includes('://'));
    const given = start ? [...args.operands.slice(start), ...urls] : [];
    const added = adds(
      given.filter((name) => !local.test(name) && !startsWithHole(name) && !packagingTools.test(name)),
    );
    if (added.length > 0) return added;
    const relocks = args.has('upgrade') && /^(?:lock|sync|get|mod get) /.test(phrase);
    return relocks || changes?.test(phrase) ? [changesManifest] : (other?.(command, args.operands) ?? []);
  });
}

const pipFlags = `-r --requirement --requirements -c --constraint --constraints -i --index-url --extra-index-url -f --find-links -t --target
  --prefix --root --src --cache-dir --python --platform --python-version --implementation --abi --only-binary --no-binary --group
  --upgrade-strategy --trusted-host --timeout --retries --progress-bar --root-user-action --config-settings --report --log --proxy
  --cert --exists-action --use-feature --use-deprecated`;

const uvFlags = `${pipFlags} -p --project --extra --no-extra --no-group --only-group --optional --package -w --with --with-editable
  --with-requirements --env-file --from --index --default-index --index-strategy --link-mode --resolution --prerelease --overrides
  --exclude-newer --python-platform --torch-backend --reinstall-package --refresh-package --config-file --color`;

function composerScript(command: Command, operands: string[]): Effect[] {
  const name = operands[/^run(?:-script)?$/.test(operands[0] ?? '') ? 1 : 0] ?? '';
  const { folder, scripts } = scriptsIn(command, command.cwd, 'composer.json');
  const lines = [scripts[name]].flat().filter((line) => typeof line === 'string');
  return lines.map((line) =>
    script(line.replace(/^@(?!php )/, 'composer ').replace(/^@/, ''), {
      cwd: folder,
      origin: `${folder}/composer.json#${name}`,
    }),
  );
}

export const otherPackageTools = [
  manager('pip pipx', { valueFlags: pipFlags, adds: /^(?:install|inject) /, runs: /^run / }),
  manager('uv', {
    valueFlags: uvFlags,
    adds: /^(?:add|pip install|tool install) /,
    changes: /^(?:add|remove) /,
    runs: /^(?:tool )?run /,
  }),
  partlyKnown('uvx', ({ args }) => exec(['uv', 'tool', 'run', ...args])),
  manager('poetry pipenv pdm rye hatch', {
    valueFlags: '-G --group -E --extras --with --without --only --source --python -r --requirements --categories',
    adds: /^(?:add|install) /,
    changes: /^(?:remove|uninstall|update) /,
    runs: /^run /,
  }),
  manager('conda mamba micromamba', {
    valueFlags: '-n --name -p --prefix -c --channel -f --file',
    adds: /^install /,
    runs: /^run /,
  }),
  manager('cargo', {
    valueFlags:
      '-p --package -F --features --path --manifest-path --version --rename --target --root --branch --tag --rev --bin -j --jobs --profile --target-dir --registry --color --config',
    adds: /^(?:add|install) /,
    changes: /^(?:add|remove|rm|update|upgrade) /,
  }),
  manager('go', { valueFlags: '', adds: /^(?:get|install(?= \S+@)) /, changes: /^mod edit / }),
  manager('hugo', { valueFlags: '', adds: /^mod get / }),
  manager('gem', { valueFlags: '-v --version -i --install-dir -s --source -g --file', adds: /^(?:install|i) / }),
  manager('bundle bundler', {
    valueFlags: '-v --version -g --group --gemfile',
    adds: /^add /,
    changes: /^(?:remove|update) /,
    runs: /^exec /,
  }),
  manager('composer', {
    valueFlags: '-d --working-dir',
    adds: /^(?:global )?(?:require|req|r) /,
    changes: /^(?:remove|update|upgrade) /,
    other: composerScript,
  }),
];
