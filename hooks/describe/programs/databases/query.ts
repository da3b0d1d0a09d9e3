import type { Effect } from '../../../model/effects.ts';
import { type Command, notARead } from '../program.ts';

/** `hookrail query`, with the arguments that follow it. */
export function describeQuery(command: Command): Effect[] {
  return [notARead(command)];
}
