import { type Effect, exec, script } from '../../../model/effects.ts';
import { unknown } from '../../../model/facts.ts';
import type { Command, Program } from '../../../model/host.ts';
import { isSecretName } from '../actions.ts';
import { readArgs, splitAssignments, tailsOf } from '../args.ts';
import { fullyKnown, notARead } from '../program.ts';

/** Runs its operands unchanged, after `skipped` operands of its own. */
function wrapper(names: string, inert: string, skipped = 0): Program {
  return fullyKnown(names, ({ args }) => [
    ...readArgs(args, { inert }, { stopAtOperand: true }).unknown,
    ...tailsOf(args, { inert }).flatMap((words) => exec(words.slice(skipped))),
  ]);
}

/** Runs a command that may begin with `NAME=value` words. */
function withVariables(tail: string[], cwd: string | undefined): Effect[] {
  const { env, words } = splitAssignments(tail);
  return exec(words, { env, cwd });
}

/** Secrets among this machine's variables are masked. Those of another machine or a container are not known. */
function showsVariables({ remote }: Command, names: string[]): Effect[] {
  const maySpill = !!remote && (names.length === 0 || names.some(isSecretName));
  return maySpill ? [unknown('This can print credentials from the environment there.')] : [];
}

const printenv = fullyKnown('printenv', (command) => showsVariables(command, readArgs(command.args, {}).operands));

const envFlags = {
  folder: '-C= --chdir=',
  split: '-S= --split-string=',
  clears: '-i --ignore-environment -u= --unset=',
};

const env = fullyKnown('env cross-env', (command) => {
  const args = readArgs(command.args, envFlags, { stopAtOperand: true });
  if (args.has('split')) return [notARead(command), script([args.value('split'), ...args.operands].join(' '))];
  const isPlain = !args.has('clears') && command.name === 'env';
  return [
    ...(isPlain ? args.unknown : [notARead(command)]),
    ...(splitAssignments(args.operands).words.length === 0 ? showsVariables(command, []) : []),
    ...tailsOf(command.args, envFlags).flatMap((tail) => withVariables(tail, args.value('folder'))),
  ];
});

const sudoFlags = {
  folder: '-D= --chdir=',
  shell: '-i -s --login --shell',
  inert: '-u= --user= -E -H -n -S -k -g= -p= --preserve-env=?',
};

const sudo = fullyKnown('sudo doas', (command) => {
  const args = readArgs(command.args, sudoFlags, { stopAtOperand: true });
  const tails = args.has('shell') && args.operands.length === 0 ? [['sh']] : tailsOf(command.args, sudoFlags);
  return [
    ...args.unknown,
    ...(args.has('shell') ? [unknown('sudo starts a login shell here.')] : []),
    ...tails.flatMap((tail) => withVariables(tail, args.value('folder'))),
  ];
});

const sshFlags = {
  inert: '-p= -i= -l= -J= -t -T -q -n -A -C -4 -6 -v',
  option: '-o=',
  other: '-F= -L= -R= -D= -W= -E= -S= -B= -b= -c= -e= -I= -m= -O= -P= -Q= -w=',
};

/** Others run a program here, forward a port or name a file to write. */
const plainOption =
  /^(?:(?:Connect(?:Timeout|ionAttempts)|BatchMode|ServerAlive\w+|LogLevel|StrictHostKeyChecking|IdentitiesOnly|IdentityFile|Port|User|ProxyJump|RequestTTY|P\w+Authentications?)[= ]|UserKnownHostsFile[= ]\/dev\/null$)/i;

const ssh = fullyKnown('ssh', (command) => {
  const first = readArgs(command.args, sshFlags, { stopAtOperand: true });
  // ssh also reads flags between the host and the command.
  const second = readArgs(first.operands.slice(1), sshFlags, { stopAtOperand: true });
  const isPlain = [first, second].every(
    (args) =>
      !args.has('other') && args.unknown.length === 0 && args.values('option').every((each) => plainOption.test(each)),
  );
  const remote =
    second.operands.length > 0
      ? script(second.operands.join(' '), { remote: 'host' })
      : script(command.stdin(), { remote: 'host', stdin: () => '' });
  return isPlain ? [remote] : [notARead(command), remote];
});

/** The wrappers that an analyst may use, since they change nothing about a read. */
export const wrappers = [
  env,
  printenv,
  sudo,
  ssh,
  wrapper('timeout gtimeout', '-k= -s= -v --kill-after= --signal= --foreground --preserve-status', 1),
  wrapper('time', '-p -v -l -f='),
  wrapper('nice', '-n= --adjustment='),
  wrapper('stdbuf', '-i= -o= -e='),
  wrapper('command busybox', '-p'),
];
