import { type Effect, files } from '../../model/effects.ts';
import { type Fact, unknown } from '../../model/facts.ts';
import { asksForHelp, readArgs, takingValues } from './args.ts';
import { type Command, type Program, program } from './program.ts';

/** The value of such a flag is a file that the program loads for itself or leaves out, or is no file at all. */
const usesWithoutShowing =
  /env|exclude|ignore|key|cert|identity|credential|config|ssl|tls|secret|keystore|title|body$|message|name|search|grep|filter|^-[imkx]$|^-CA/i;

export function notARead({ name }: Command): Fact {
  return unknown(`${name} is not known to only read.`);
}

/** The words that may be paths. */
export function mentions(args: string[]): Fact[] {
  const paths = args.flatMap((arg, index) => {
    const [, flag = args[index - 1]?.match(/^-[^=]+$/)?.[0], value = ''] = /^(?:(-?[\w-]+)=)?@?(.*)$/s.exec(arg) ?? [];
    const isPath = value.length < 1000 && !/^-|\n|:\/\//.test(value) && (!/\s/.test(value) || value[0] === '/');
    return isPath && !usesWithoutShowing.test(flag ?? '') ? value : [];
  });
  return files('mention', paths);
}

/** A program that is described only as far as the guards care, so that it is never taken for a read. */
export function partlyKnown(names: string, describe: Program['describe']): Program {
  return program(names, (command): Effect[] => [
    notARead(command),
    ...(asksForHelp(command.args) ? [] : describe(command)),
  ]);
}

/** The subcommands and operands as one line to match, given the flags that take a value. */
export function phraseOf(command: Command, valueFlags = ''): string {
  const { operands } = readArgs(command.args, { value: takingValues(valueFlags) });
  return operands.map((operand) => operand.replace(/\s/g, '_')).join(' ');
}

export function hasFlag({ args }: Command, pattern: RegExp): boolean {
  return args.some((arg) => arg[0] === '-' && pattern.test(arg) && !/=(?:false|none)$/.test(arg));
}

export function isDryRun(command: Command): boolean {
  return hasFlag(command, /^--(?:dry-?run|what-if|pretend|preview-only)(?:=|$)/);
}
