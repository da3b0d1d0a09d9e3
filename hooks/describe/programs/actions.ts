import { exec, outputs } from '../../model/effects.ts';
import { type Fact, type InspectFact, inspect, printsCredential, resource, unknown } from '../../model/facts.ts';
import { isKnown } from '../../model/holes.ts';
import { database } from '../../model/sql-facts.ts';
import { type Args, asksForHelp, type FlagSpec, isOn, readArgs, tailsOf } from './args.ts';
import { isDryRun, settled } from './program.ts';
import type { Action, Subcommand, ToolFlags } from './tool.ts';

/** Whether one of these flags is given, alone or in a cluster, and not set to false. */
export function isGiven(command: Subcommand, spellings: string): boolean {
  return command.read({ given: spellings }).values('given').some(isOn);
}

/** Reads only what follows the verb, so that no value of a flag before it is taken for an operand. */
export function readOwn<Name extends string>(command: Subcommand, spec: FlagSpec<Name>): Args<Name | keyof ToolFlags> {
  return readArgs(command.args, { ...spec, ...command.flags });
}

/** Neither a dry run nor a request for help. */
export function isReal(command: Subcommand): boolean {
  const end = command.args.indexOf('--');
  const words = [...command.leading, ...(end < 0 ? command.args : command.args.slice(0, end))];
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

/** Chooses by the last value of one of these flags, in any case. `values` has spaces between them. */
export function whenSet(flags: string, values: string, action: Action, otherwise: Action = other): Action {
  return (command) => {
    const value = command.read({ given: flags }).value('given')?.toLowerCase() ?? '';
    return (values.split(' ').includes(value) ? action : otherwise)(command);
  };
}

const secretName =
  /secret|token|passw|credential|keys?(?:_pem|_base)?$|auth$|dsn|connection_?string|kube_?config|(?:db|database|redis|mongo|postgres|amqp)\w*_ur[il]/i;
export const isSecretName = (name: string): boolean =>
  !isKnown(name) || (secretName.test(name) && !/_(?:arn|id|name)$/i.test(name));

/** A verb that prints every stored value, or the one that is named. `otherwise` is for a name that is no secret's. */
export function printsValue(otherwise: Action = other, flags = ''): Action {
  return (command) => {
    const names = readOwn(command, { own: flags }).operands;
    const isPlain = names.length > 0 && !names.some(isSecretName);
    return (isPlain ? otherwise : printsSecret)(command);
  };
}

/** For a word that is a verb by itself, and a group when another follows. */
export function alone(action: Action): Action {
  return (command) => (readOwn(command, {}).operands.length === 0 ? action(command) : []);
}

export function both(first: Action, second: Action): Action {
  return (command) => [...first(command), ...second(command)];
}

function steeringIn({ flags }: Args<string>): Fact[] {
  const steering = flags.filter(({ name }) => name === 'other');
  return steering.map(({ spelling }) => unknown(`${spelling} is not known to be harmless here.`));
}

/** A verb that only looks, given the tool's inert flags and these. */
export function inspecting(subject: InspectFact['subject'], inert = ''): Action {
  return (command) => {
    const args = command.read({ own: inert });
    return [inspect(subject), ...args.unknown, ...steeringIn(args)];
  };
}

/** A verb that only looks, whatever follows it but the tool's `other` flags. `own` are those that it has a use for. */
export function querying(subject: InspectFact['subject'], own = ''): Action {
  return (command) => [
    inspect(subject),
    ...readArgs(command.leading, { own, ...command.flags }).unknown,
    ...steeringIn(command.read({ own })),
  ];
}

/** A verb that runs the rest of the words as a command. `flags` are the verb's own. */
export function runs(flags = ''): Action {
  return (command) => tailsOf(command.args, { own: flags, ...command.flags }).flatMap((words) => exec(words));
}

/** A verb that writes the file that one of these flags names. */
export function savesTo(flags: string): Action {
  return (command) => (isReal(command) ? outputs(command.read({ output: flags }).values('output')) : []);
}

export const inspects = inspecting('remote');
/** A read of an API, whose parameters are too many to list and only narrow the answer. */
export const queries = querying('remote');
export const showsVersion = when('--version', alone(inspecting('local', '--version')));
export const destroys = does(resource('delete'));
export const deletes = (type: string): Action => does(resource('delete', { type }));
export const deletesAll = (type: string): Action => does(resource('delete', { type, all: true }));
export const autoApplies = does(resource('auto-apply'));
export const deploys = does(resource('deploy'));
export const setsVariable = does(resource('deploy', { type: 'variable' }));
export const merges = does(resource('deploy', { type: 'merge' }));
export const publishes = does(resource('publish'));
export const printsSecret = does(printsCredential);
export const resetsDatabase = does(database('reset'));
export const dropsDatabase = does(database('drop'));
