import type { Command } from '../../../model/host.ts';
import { isAbsolute } from '../../../paths/paths.ts';

/** A path as a program sees it that was told to work in another folder. */
export function below(folder: string, path: string): string {
  return folder === '.' || isAbsolute(path) ? path : `${folder}/${path}`;
}

/** A program that asks before it overwrites gets no answer, unless something is piped to it. */
export function isAnswered(command: Command): boolean {
  return command.stdinIfSmall() !== '';
}
