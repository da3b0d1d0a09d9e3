import { verdictOn } from '../../support/engine.ts';
import type { Project } from '../../support/project.ts';

export function passes(command: string, { root }: Project): boolean {
  return verdictOn(command, { agent: 'db-reader', root }).decision === 'pass';
}

/** What Claude Code would run for an analyst's command, or undefined if it is denied. */
export function asHeld(command: string, { root }: Project, timeoutSeconds?: number): string | undefined {
  const config = { analysts: { 'db-reader': { timeoutSeconds } } };
  const { decision, updatedInput } = verdictOn(command, { agent: 'db-reader', root, config });
  return decision === 'pass' ? String(updatedInput?.command ?? command) : undefined;
}
