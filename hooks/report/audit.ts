import type { Call } from '../model/call.ts';
import { isChange } from '../model/facts.ts';
import type { Decision, Verdict } from '../model/verdict.ts';
import { redact } from './redact.ts';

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
}

/** The log is rotated when it passes this size. */
export const maxLogBytes = 20 * 1024 * 1024;

const maxCommandLength = 2000;

/** The call as it may be kept: short, and without credentials or the contents of files. */
export function commandOf(call: Call, verdict: Verdict): string {
  const subject = subjectOf(call, verdict);
  const cmd = redact(subject.slice(0, 2 * maxCommandLength));
  const isCut = cmd.length > maxCommandLength || subject.length > 2 * maxCommandLength;
  return isCut ? `${cmd.slice(0, maxCommandLength)}…` : cmd;
}

export function auditLine(call: Call, verdict: Verdict, now: Date): string {
  const entry: AuditEntry = {
    ts: now.toISOString(),
    tool: call.tool,
    cmd: commandOf(call, verdict),
    cwd: call.cwd,
    session: call.session ?? null,
    agent: call.agent ?? call.analyst ?? null,
    decision: verdict.decision,
    rule: verdict.rule ?? null,
    id: call.id ?? null,
    save: verdict.saved,
  };
  return JSON.stringify(entry);
}

function subjectOf({ input }: Call, verdict: Verdict): string {
  const command = verdict.rewritten ?? input.command;
  if (typeof command === 'string') return withoutFileContents(command.slice(0, 10 * maxCommandLength), verdict);
  const statements = verdict.facts.flatMap((fact) => (fact.kind === 'sql' ? [fact.statement] : []));
  if (statements.length > 0) return statements.join('; ');
  const subject = input.file_path ?? input.notebook_path ?? input.path ?? input.glob ?? input.subagent_type;
  return typeof subject === 'string' ? subject : '';
}

/** A heredoc that is SQL for a client is the command. Any other may be the content of a file. */
function withoutFileContents(command: string, { facts }: Verdict): string {
  if (!command.includes('<<')) return command;
  if (facts.some((fact) => fact.kind === 'sql') && !facts.some(isChange)) return command;
  return command.replace(/((?<!<)<<-?[ \t]*["'\\]?([^\s"'<;&|()]+)[^\n]*\n)[\s\S]*?(^\t*\2$|$(?![\s\S]))/gm, '$1…\n$3');
}
