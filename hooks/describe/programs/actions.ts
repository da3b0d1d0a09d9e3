import { exec } from '../../model/effects.ts';
import { type Fact, type InspectFact, inspect, printsCredential, resource, unknown } from '../../model/facts.ts';
import { database } from '../../model/sql-facts.ts';
import { asksForHelp, isOn, readArgs, tailsOf } from './args.ts';
import { isDryRun, settled } from './program.ts';
import type { Action, Subcommand } from './tool.ts';

/** Whether one of these flags is given, alone or in a cluster, and not set to false. */
export function isGiven(command: Subcommand, spellings: string): boolean {
  return command.read({ given: spellings }).values('given').some(isOn);
}

/** Neither a dry run nor a request for help. */
export function isReal(command: Subcommand): boolean {
  const words = [...command.leading, ...command.args];
  const wantsHelp = asksForHelp(words) || command.args.join(' ') === 'help';
  return !wantsHelp && !isDryRun({ args: words }) && !command.read({}).values('dry').some(isOn);
}

/** A verb that always has these effects. */
export function does(...facts: Fact[]): Action {
  return (command) => (isReal(command) ? facts : []);
}

/** A verb whose effects no fact describes. Listing it keeps a wildcard or a shorter verb from standing in. */
export const other: Action = () => [];

/** The same, and it shows no file that it is given. */
export const takesNames: Action = ({ args }) => [settled(args)];

export function when(flags: string, action: Action, otherwise: Action = other): Action {
  return (command) => (isGiven(command, flags) ? action : otherwise)(command);
}

export function both(first: Action, second: Action): Action {
  return (command) => [...first(command), ...second(command)];
}

/** A verb that only looks, given the tool's inert flags and these. Without `inert`, no flag after it can do more. */
export function inspecting(subject: InspectFact['subject'], inert?: string): Action {
  return (command) => {
    const args = inert === undefined ? readArgs(command.leading, command.flags) : command.read({ own: inert });
    const steering = args.flags.filter(({ name }) => name === 'other');
    const doubts = steering.map(({ spelling }) => unknown(`${spelling} is not known to be harmless here.`));
    return [inspect(subject), ...args.unknown, ...doubts];
  };
}

/** A verb that runs the rest of the words as a command. `flags` are the verb's own. */
export function runs(flags = ''): Action {
  return (command) => tailsOf(command.args, { own: flags, ...command.flags }).flatMap((words) => exec(words));
}

export const inspects = inspecting('remote', '');
export const destroys = does(resource('delete'));
export const deletes = (type: string): Action => does(resource('delete', { type }));
export const autoApplies = does(resource('auto-apply'));
export const deploys = does(resource('deploy'));
export const publishes = does(resource('publish'));
export const printsSecret = does(printsCredential);
export const resetsDatabase = does(database('reset'));
export const dropsDatabase = does(database('drop'));
