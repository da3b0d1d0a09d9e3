import { type Effect, exec, script } from '../../model/effects.ts';
import type { Engine } from '../../model/engines.ts';
import type { Remote } from '../../model/origin.ts';
import { isReal, readOwn } from './actions.ts';
import { readArgs, tailsOf } from './args.ts';
import { sqlFrom } from './databases/others.ts';
import { settled } from './program.ts';
import type { Action, Subcommand } from './tool.ts';

/** Where a verb takes its SQL from, apart from standard input. */
interface SqlSources {
  text?: string;
  file?: string;
  /** The operands are SQL, after this many names. */
  afterNames?: number;
}

const clientFlags = { text: '-c= -e= --command= --execute=', file: '-f= --file=' };

/** A verb that sends SQL to a database. What follows `--` may be for the engine's own client. */
export function sendsSql(engine?: Engine, { text = '', file = '', afterNames }: SqlSources = {}): Action {
  return (command) => {
    if (!isReal(command)) return [];
    const sources = [command.read({ text, file }), readArgs(afterDashes(command), clientFlags)];
    const given = sources.flatMap((args) => args.values('text'));
    const paths = sources.flatMap((args) => args.values('file'));
    const { operands, sureOperands } = readOwn(command, { text, file });
    const typed = afterNames === undefined ? given : [...given, ...operands.slice(afterNames)];
    const isSurelyTyped = given.length > 0 || sureOperands.length > (afterNames ?? Infinity);
    return [
      ...(typed.length > 0 ? sqlFrom(command, engine, typed, []) : []),
      ...(paths.length > 0 || !isSurelyTyped ? sqlFrom(command, engine, [], paths) : []),
    ];
  };
}

/** A verb that starts this client, and hands it standard input and what follows `--`. */
export function opens(...client: string[]): Action {
  return (command) => (isReal(command) ? exec([...client, ...afterDashes(command)]) : []);
}

export function afterDashes({ args }: Subcommand): string[] {
  return args.includes('--') ? args.slice(args.indexOf('--') + 1) : [];
}

/** A verb that has the value of one of these flags run as shell text. */
export function runsText(flags: string, remote?: Remote): Action {
  return (command) => {
    const texts = isReal(command) ? command.read({ text: flags }).values('text') : [];
    return texts.flatMap((text) => [settled([text]), script(text, { remote })]);
  };
}

/** A verb that logs in to a machine, and runs the value of one of these flags or else what ssh would. */
export function logsIn(flags = ''): Action {
  return (command) => {
    const hasText = command.read({ text: flags }).has('text');
    return (hasText ? runsText(flags, 'host') : opens('ssh', 'host'))(command);
  };
}

/** A command that is given as words, or as shell text in one word. */
function commandIn(words: string[], remote?: Remote): Effect[] {
  return /\s/.test(words[0] ?? '') ? [settled(words), script(words.join(' '), { remote })] : exec(words, { remote });
}

/** A verb whose operands are a command, after this many `names`. `flags` are the verb's own. */
export function runsOperands(remote?: Remote, flags = '', names = 0): Action {
  return (command) => {
    const tails = (words: string[]): string[][] => tailsOf(words, { own: flags, ...command.flags });
    let commands = tails(command.args);
    for (let name = 0; name < names; name++) commands = commands.flatMap((words) => tails(words.slice(1)));
    return commands.flatMap((words) => commandIn(words, remote));
  };
}
