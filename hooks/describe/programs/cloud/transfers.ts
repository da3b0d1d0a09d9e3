import { type Effect, files } from '../../../model/effects.ts';
import { resource } from '../../../model/facts.ts';
import { startsWithHole } from '../../../model/holes.ts';
import { basename } from '../../../paths/paths.ts';
import { deletes, deletesAll, inspects, isGiven, isReal, readOwn } from '../actions.ts';
import type { Action, Subcommand } from '../tool.ts';

/** Whether an operand names a place in a store, and not a local path. */
export type IsStored = (operand: string) => boolean;

export const isUrl: IsStored = (operand) => operand.includes('://');

/** The operands, first as if no unknown flag took a value and then as if each did. */
function operandLists(command: Subcommand): string[][] {
  const { operands, sureOperands } = readOwn(command, {});
  return operands.length === sureOperands.length ? [operands] : [operands, sureOperands];
}

/** The local target follows the last stored source. An upload has none. */
function downloads(command: Subcommand, isStored: IsStored): { source: string; target: string }[] {
  return (isReal(command) ? operandLists(command) : []).flatMap((operands) => {
    const isUpload = !isStored(operands[0] ?? '') && operands.some(isStored);
    const last = Math.max(operands.findLastIndex(isStored), 0);
    const [source = '', target] = operands.slice(last);
    return isUpload || target === undefined || target === '-' ? [] : [{ source, target }];
  });
}

/** Copies to or from a store. What it uploads is left a mention. */
export function copies(isStored: IsStored): Action {
  return (command) =>
    downloads(command, isStored).flatMap(({ source, target }) => {
      const isFolder = /(?:^|\/)\.{0,2}$/.test(target) || command.kind(target) === 'folder';
      return files('write', [isFolder ? `${target}/${basename(source)}` : target], { generated: true });
    });
}

/** Copies what the source holds straight into the target. */
export function fills(isStored: IsStored): Action {
  return (command) =>
    downloads(command, isStored).flatMap(({ target }) => files('write', [target], { generated: true }));
}

/** A copy that then deletes its source. */
export function moves(isStored: IsStored, copy: Action): Action {
  return (command) => {
    const sources = (isReal(command) ? operandLists(command) : []).flatMap((operands) => operands.slice(0, 1));
    const local = sources.filter((source) => !isStored(source));
    return [...files('read', local), ...files('move', local, { extent: 'tree' }), ...copy(command)];
  };
}

/** Makes the target the same as the source, by deleting whatever else it holds. */
export function mirrors(isStored: IsStored): Action {
  return (command): Effect[] => {
    if (!isReal(command)) return [];
    const targets = readOwn(command, {}).operands.slice(1);
    if (targets.some((target) => isStored(target) || startsWithHole(target)))
      return [resource('delete', { type: 'object', all: true })];
    const local = downloads(command, isStored).map(({ target }) => target);
    return files('delete', local, { extent: 'contents' });
  };
}

/** Deletes the objects that are named or, with a wildcard or one of these flags, any number of them. */
export function removesObjects(flags: string): Action {
  return (command) => {
    const isMany = isGiven(command, flags) || readOwn(command, {}).operands.some((operand) => operand.includes('*'));
    return (isMany ? deletesAll : deletes)('object')(command);
  };
}

/** Prints the objects that it is given. Their names tell whether they hold secrets, as a file's does. */
export const showsObjects: Action = (command) => [
  ...files(
    'read',
    readOwn(command, {}).operands.map((url) => basename(url)),
  ),
  ...inspects(command),
];

/** `cp` between this machine and a container, whose paths are written `name:path`. */
export const copiesOut: Action = (command) => {
  const inContainer = /^[\w./-]{2,}:/;
  const [source = ''] = readOwn(command, {}).operands;
  const path = source.replace(inContainer, '');
  return [...files('read', [path]), ...copies((operand) => inContainer.test(operand))(command)];
};
