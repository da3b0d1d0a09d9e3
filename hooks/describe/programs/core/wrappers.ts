import { type Effect, exec, files, script } from '../../../model/effects.ts';
import { unknown } from '../../../model/facts.ts';
import { readArgs, splitAssignments } from '../args.ts';
import { fullyKnown, notARead, type Program, partlyKnown, settled } from '../program.ts';

/** Runs its operands unchanged, after `skipped` operands of its own. */
function wrapper(names: string, inert: string, skipped = 0): Program {
  return fullyKnown(names, ({ args: words }) => {
    const args = readArgs(words, { inert }, { stopAtOperand: true });
    return [...args.unknown, ...exec(args.operands.slice(skipped))];
  });
}

const env = fullyKnown('env cross-env', (command) => {
  const args = readArgs(
    command.args,
    { folder: '-C= --chdir=', split: '-S= --split-string=', clears: '-i --ignore-environment -u= --unset=' },
    { stopAtOperand: true },
  );
  const { env: pairs, words } = splitAssignments(args.operands);
  const isPlain = !args.has('split') && !args.has('clears') && command.name === 'env';
  const runs = args.has('split')
    ? [script([args.value('split'), ...args.operands].join(' '))]
    : exec(words, { env: pairs, cwd: args.value('folder') });
  return [...(isPlain ? args.unknown : [notARead(command)]), ...runs];
});

const sudo = fullyKnown('sudo doas', ({ args: typed }) => {
  const args = readArgs(
    typed,
    {
      user: '-u= --user=',
      folder: '-D= --chdir=',
      shell: '-i -s --login --shell',
      inert: '-E -H -n -S -k -g= -p= --preserve-env=?',
    },
    { stopAtOperand: true },
  );
  const { env: pairs, words } = splitAssignments(args.operands);
  const runs = exec(words.length > 0 || !args.has('shell') ? words : ['sh'], { env: pairs, cwd: args.value('folder') });
  return [...args.unknown, ...(args.has('shell') ? [unknown('sudo starts a login shell here.')] : []), ...runs];
});

const su = partlyKnown('su runuser flock script', ({ name, args: words }) => {
  const args = readArgs(
    words,
    { command: '-c= --command=', value: '-u= -s= -w= -E=' },
    { stopAtOperand: name === 'flock' },
  );
  const [, first, ...rest] = args.operands;
  if (args.has('command') || first === '-c') return [script(args.value('command') ?? rest[0] ?? '')];
  return exec(name === 'flock' ? args.operands.slice(1) : args.operands.slice(args.dashes ?? args.operands.length));
});

const watch = partlyKnown('watch', ({ args }) => [
  script(readArgs(args, { value: '-n= --interval=' }, { stopAtOperand: true }).operands.join(' ')),
]);

const ssh = fullyKnown('ssh', (command): Effect[] => {
  const spec = {
    inert: '-p= -i= -l= -J= -t -T -q -n -A -C -4 -6 -v',
    other: '-o= -F= -L= -R= -D= -W= -E= -S= -b= -c= -m= -O=',
  };
  const first = readArgs(command.args, spec, { stopAtOperand: true });
  // ssh also reads flags between the host and the command.
  const second = readArgs(first.operands.slice(1), spec, { stopAtOperand: true });
  const isPlain = [first, second].every((args) => !args.has('other') && args.unknown.length === 0);
  const remote =
    second.operands.length > 0
      ? script(second.operands.join(' '), { remote: 'host' })
      : script(command.stdin(), { remote: 'host', stdin: () => '' });
  return isPlain ? [remote] : [notARead(command), remote];
});

/** Loads variables from a file, then runs a command. */
const dotenv = partlyKnown('dotenv dotenvx env-cmd', ({ args: words }) => {
  const { operands, value } = readArgs(
    words[0] === 'run' ? words.slice(1) : words,
    { file: '-e= -f= --file= --env-file=', value: '-c= -v=' },
    { stopAtOperand: true },
  );
  const action = operands[0] ?? '';
  if (/^(?:list|get|set|unset)$/.test(action))
    return files(action.endsWith('set') ? 'write' : 'read', [value('file') ?? '.env']);
  const inner = operands.slice(action === 'run' ? 1 : 0).filter((word, index) => index > 0 || word !== '--');
  return [settled(words), ...exec(inner)];
});

export const wrappers = [
  env,
  sudo,
  su,
  watch,
  ssh,
  dotenv,
  wrapper('timeout gtimeout', '-k= -s= -v --kill-after= --signal= --foreground --preserve-status', 1),
  wrapper('time', '-p -v -l -f='),
  wrapper('nice', '-n= --adjustment='),
  wrapper('stdbuf', '-i= -o= -e='),
  wrapper('command busybox', '-p'),
  partlyKnown('nohup setsid caffeinate unbuffer chronic ionice xvfb-run sshpass shx', ({ args }) =>
    exec(readArgs(args, { value: '-c= -n= -p= -t=' }, { stopAtOperand: true }).operands),
  ),
  partlyKnown('direnv', ({ args }) => exec(args[0] === 'exec' ? args.slice(2) : [])),
];
