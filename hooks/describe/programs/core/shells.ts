import { type Effect, exec, files, script } from '../../../model/effects.ts';
import { unknown } from '../../../model/facts.ts';
import { hasHole } from '../../../model/holes.ts';
import type { Command } from '../../../model/host.ts';
import { absolute } from '../../../paths/locate.ts';
import { readArgs } from '../args.ts';
import { fullyKnown } from '../program.ts';

/** A file that is run by its path, if it is a shell script. */
export function scriptFile(command: Command, path: string, text: string): Effect[] {
  if (/\.ps1$/i.test(path)) return exec(['pwsh', '-File', path, ...command.args]);
  if (/\.(?:bat|cmd)$/i.test(path)) return exec(['batch-file', path, ...command.args]);
  const shell = /^#!.*\b((?:ba|z|da|k)?sh)\b/.exec(text)?.[1];
  const isShell =
    shell || hasHole(text.slice(0, 3), 'downloaded') || (!text.startsWith('#!') && /\.(?:ba|z)?sh$/.test(path));
  return isShell ? [script(text, { args: [path, ...command.args], origin: absolute(command.cwd, path), shell })] : [];
}

const shell = fullyKnown('sh bash zsh dash ksh ash', (command) => {
  const args = readArgs(
    command.args.map((arg) => (/^\+[a-z]+$/.test(arg) ? `-${arg.slice(1)}` : arg)),
    {
      inline: '-c',
      stdin: '-s',
      checks: '-n --version --help',
      option: '-o=',
      inert: '-e -u -x -l --login --norc --noprofile',
      other: '-O= --rcfile=',
    },
    { stopAtOperand: true },
  );
  const [first = '-', ...rest] = args.operands;
  const isOdd = args.has('other') || args.values('option').some((option) => option !== 'pipefail');
  const doubts = isOdd ? [unknown('This option changes how the shell reads commands.')] : args.unknown;
  const shell = command.name;
  if (args.has('checks')) return [unknown(`${shell} is not known to only read.`)];
  if (args.has('inline')) return [...doubts, script(first, { args: rest.length > 0 ? rest : [shell], shell })];
  if (args.has('stdin') || first === '-' || first === '/dev/stdin') {
    // What the script's commands read is the rest of the script.
    const piped = script(command.stdin(), {
      args: [shell, ...(args.has('stdin') ? args.operands : rest)],
      shell,
      stdin: () => '',
    });
    return [unknown('A shell that reads its commands from standard input is not known to only read.'), piped];
  }
  const origin = absolute(command.cwd, first);
  return [...files('read', [first]), script(command.contents(first)(), { args: args.operands, origin, shell })];
});

export const shells = [shell];
