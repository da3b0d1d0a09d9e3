import type { Verdict } from '../../hooks/model/verdict.ts';

export interface Reply {
  exitCode: 0 | 2;
  stdout?: string;
  stderr?: string;
}

/** A plain pass prints nothing: `allow` would skip the user's permission prompt. */
export function replyTo(verdict: Verdict, warning?: string): Reply {
  const { decision, reason, context, updatedInput } = verdict;
  if (decision === 'pass' && !context && !updatedInput && !warning) return { exitCode: 0 };
  const hookSpecificOutput = {
    hookEventName: 'PreToolUse',
    permissionDecision: decision === 'pass' ? undefined : decision,
    permissionDecisionReason: reason,
    additionalContext: context,
    updatedInput,
  };
  const stdout = JSON.stringify({ hookSpecificOutput, systemMessage: warning });
  // Exit 2 stops the call even if the JSON is lost, and the JSON keeps the handler's command line out of the message.
  return decision === 'deny' ? { exitCode: 2, stdout, stderr: reason } : { exitCode: 0, stdout };
}
