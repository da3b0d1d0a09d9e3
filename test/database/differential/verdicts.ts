import { verdictOn } from '../../support/engine.ts';
import type { Project } from '../../support/project.ts';

export function passes(command: string, { root }: Project): boolean {
  return verdictOn(command, { agent: 'db-reader', root }).decision === 'pass';
}
