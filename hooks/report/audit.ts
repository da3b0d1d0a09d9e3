import type { Context } from '../config/schema.ts';
import type { Call } from '../model/call.ts';
import type { Decision, Verdict } from '../model/verdict.ts';
import { withoutInlineText } from './inline-text.ts';
import { hidden, redact } from './redact.ts';
import { typedCredentials } from './typed-credentials.ts';

export interface AuditEntry {
  ts: string;
  tool: string;
  cmd: string;
  cwd: string;
  session: string | null;
  agent: string | null;
  decision: Decision;
  rule: string | null;
  /** The call's `tool_use_id`. Two handlers that judge one call write two lines with the same id. */
  id: string | null;
  /** The id of the save that was made for the call, if any. */
  save?: string;
  /** A question's line has false. If the call then runs, a second line has true. */
  approved?: boolean;
}

/** The log is rotated when it passes this size. */
export const maxLogBytes = 20 * 1024 * 1024;

const maxCommandLength = 2000;

/** A word, outside a path, of letters with a digit or a mark among them, or a phrase without spaces. */
function mayHoldPassword(text: string): boolean {
  const words = text.replace(/(?<![^\s"'=])[\w.~-]*\/\S*/g, '').match(/[^\s"'=:/.]{7,}/g) ?? [];
  return words.some((word) => /[A-Za-z][\d!@#%^]|\d[A-Za-z]|\w-\w+-\w+-\w|[A-Za-z]{16}/.test(word));
}

/** The secret files are only read for a text that may need it. */
export function knownRemover(around: Context): Verdict['withoutKnown'] {
  return (text, mark) => (mayHoldPassword(text) ? around.host.parts.secrets().without(text, mark, around) : text);
}

/** The call as it may be kept: short, and without credentials or the contents of files. */
export function commandOf(call: Call, verdict: Verdict): string {
  const subject = subjectOf(call, verdict);
  const start = subject.slice(0, 2 * maxCommandLength);
  const isPath = subject === (call.input.file_path ?? call.input.notebook_path ?? call.input.path);
  const unknown = (!isPath && verdict.withoutKnown?.(start, hidden)) || start;
  const cmd = isPath ? start : redact(unknown, typedCredentials(verdict.facts));
  const isCut = cmd.length > maxCommandLength || subject.length > 2 * maxCommandLength;
  return isCut ? `${cmd.slice(0, maxCommandLength)}…` : cmd;
}

export function auditEntry(call: Call, verdict: Verdict, now: Date): AuditEntry {
  return {
    ts: now.toISOString(),
    tool: call.tool,
    cmd: commandOf(call, verdict),
    cwd: call.cwd,
    session: call.session ?? null,
    agent: call.agent ?? call.analyst ?? call.readOnly ?? null,
    decision: verdict.decision,
    rule: verdict.rule ?? null,
    id: call.id ?? null,
    save: verdict.saved,
    approved: verdict.decision === 'ask' ? false : undefined,
  };
}

export function auditLine(call: Call, verdict: Verdict, now: Date): string {
  return JSON.stringify(auditEntry(call, verdict, now));
}

function subjectOf({ input }: Call, verdict: Verdict): string {
  const command = verdict.rewritten ?? input.command;
  if (typeof command === 'string') return withoutInlineText(command.slice(0, 10 * maxCommandLength), verdict.facts);
  const statements = verdict.facts.flatMap((fact) => (fact.kind === 'sql' ? [fact.statement] : []));
  if (statements.length > 0) return statements.join('; ');
  const subject = input.file_path ?? input.notebook_path ?? input.path ?? input.glob ?? input.subagent_type;
  return typeof subject === 'string' ? subject : '';
}
