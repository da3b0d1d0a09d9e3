import type { Effect } from '../../../model/effects.ts';
import type { Command } from '../../../model/host.ts';
import { type DatabaseFact, database } from '../../../model/sql-facts.ts';
import { absolute } from '../../../paths/locate.ts';
import { isFixture } from '../../../paths/secret-files.ts';
import { scanCode } from './inline-code.ts';

/** Spares most scripts the scan. */
const mayWipe = /drop|truncate|delete|destroy_all|flush|force/i;
/** A database in a file is saved at checkpoints, and a server runs its SQL only on request. */
const isSpared = /sqlite|duckdb|\.listen\(|\bapp\.run\(|\buvicorn\b/i;
/** Anything longer is a bundle. */
const longestScript = 100_000;

function losesData(effect: Effect): boolean {
  if (effect.kind !== 'sql') return effect.kind === 'database';
  return !effect.inMemory && ['drop', 'truncate', 'delete-all'].includes(effect.effect);
}

/** A program in a file is not ours to second-guess, except that no save brings back a database server's tables. */
export function scanScriptFile(command: Command, path: string): DatabaseFact[] {
  const script = absolute(command.cwd, path);
  if (command.kind(path) !== 'file' || isFixture(script, command.place)) return [];
  const code = command.contentsIfSmall(path);
  if (code.length > longestScript || !mayWipe.test(code) || isSpared.test(code)) return [];
  return scanCode(command, code).some(losesData) ? [{ ...database('reset'), script }] : [];
}
