import { readArgs, takingValues } from './args.ts';
import { adds, changesManifest, scriptsIn } from './node-packages.ts';
import { type Command, type Effect, exec, type Program, script } from './program.ts';
import { isDryRun, partlyKnown } from './unrecognised.ts';

interface Manager {
  valueFlags: string;
  /** Each matches the leading subcommands. */
  adds: RegExp;
  changes?: RegExp;
  runs?: RegExp;
  other?(command: Command, operands: string[]): Effect[];
}

/** The project itself, or a package that it has just built. */
const local = /^(?:\.|\/|\0)|^[\w-]+\/(?:[\w./-]*\.(?:whl|gem|tar\.gz))?$|\.(?:whl|gem)$/;
const packagingTools = /^(?:pip|setuptools|wheel|bundler)(?:$|[=<>])/;

function manager(names: string, { valueFlags, adds: adding, changes, runs, other }: Manager): Program {
  return partlyKnown(names, (command) => {
    const spec = { folder: '-C= --directory=', editable: '-e= --editable=', value: takingValues(valueFlags) };
    const args = readArgs(
      command.args.filter((arg) => arg[0] !== '+'),
      spec,
    );
    const phrase = `${args.operands.join(' ')} `;
    const wordsAfter = (pattern: RegExp | undefined): number | undefined =>
      pattern?.exec(phrase)?.[0].trim().split(' ').length;
    const depth = wordsAfter(runs);
    if (depth) {
      let words = command.args;
      for (let level = 0; level <= depth; level++)
        words = readArgs(words.slice(Math.min(level, 1)), spec, { stopAtOperand: true }).operands;
      return exec(words[0]?.endsWith('.py') ? ['python', ...words] : words, { cwd: args.value('folder') });
    }
    if (isDryRun(command)) return [];
    const start = wordsAfter(adding);
    const given = start
      ? [...args.operands.slice(start), ...args.values('editable').filter((each) => each.includes('://'))]
      : [];
    const facts = adds(given.filter((name) => !local.test(name) && !packagingTools.test(name)));
    return facts.length > 0
      ? facts
      : changes?.test(phrase)
        ? [changesManifest]
        : (other?.(command, args.operands) ?? []);
  });
}

const pipFlags = `-r --requirement --requirements -c --constraint -i --index-url --extra-index-url -f --find-links -t --target --prefix --root
  --cache-dir --python --platform --python-version --only-binary --no-binary --upgrade-strategy --trusted-host --timeout --retries --progress-bar`;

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
    valueFlags: `${pipFlags} -p --project --group --extra --optional --package --with --with-requirements --env-file --index --from`,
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
      '-p --package -F --features --path --manifest-path --version --rename --target --root --branch --tag --rev --bin',
    adds: /^(?:add|install) /,
    changes: /^(?:add|remove|rm|update|upgrade) /,
  }),
  manager('go', { valueFlags: '', adds: /^(?:get|install(?= \S+@)) /, changes: /^mod edit / }),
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
