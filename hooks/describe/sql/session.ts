import { type Effect, files } from '../../model/effects.ts';
import { unknown } from '../../model/facts.ts';
import type { Disk, Parts } from '../../model/host.ts';
import { checkLimit } from '../../model/limits.ts';
import type { Dialect } from './lexer.ts';

/** One client's run, under one way of reading its text. */
export interface Session {
  dialect: Dialect;
  parts: Parts;
  /** Absent when the SQL comes from a tool call and not from a client. */
  command?: Disk;
  effects: Effect[];
  /** This reading assumes a setting that is not the default, so text that it makes invalid would never run. */
  isAlternative: boolean;
  /** Tables that this run made as temporary, and statements that it prepared. */
  temporary: Set<string>;
  prepared: Set<string>;
  /** Inside the body of a routine or trigger that is being defined, which does not run now. */
  bodyDepth: number;
  variables: Map<string, string>;
  including: string[];
}

export function doubt(session: Session, reason: string): void {
  session.effects.push(unknown(reason));
}

/** The clients expand a leading `~` themselves. */
export function withHome(session: Session, path: string): string {
  return path.replace(/^~(?=\/)/, () => session.command?.place.home ?? '~');
}

/** Follows `\i`, `source` or `.read`. */
export function include(session: Session, typed: string, run: (text: string) => void): void {
  const path = withHome(session, typed);
  const { command, including } = session;
  if (!command || including.includes(path)) {
    doubt(session, `${path} includes itself.`);
    return;
  }
  checkLimit('levels of nesting', including.length);
  session.effects.push(...files('read', [path]));
  including.push(path);
  run(determined(session, command.contents(path)()));
  including.pop();
}

/** The name that stands for a hole. */
export const undetermined = 'undetermined';

/** The guards still read SQL that has holes, each taken for a name. A hole at the start stands for whole statements. */
export function determined(session: Session, text: string): string {
  if (!text.includes('\0')) return text;
  if (!session.isAlternative) doubt(session, 'Part of the SQL cannot be determined without running something.');
  return text.replace(/^(?:\0\w+\0\n)+/gm, '').replace(/\0\w+\0/g, undetermined);
}
