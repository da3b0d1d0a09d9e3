import { execa } from 'execa';
import { parse } from 'jsonc-parser';
import { type Decision, strength } from '../../hooks/model/verdict.ts';
import { selfTestSession } from '../../scripts/claude/handlers.ts';
import { recordOf } from '../../scripts/claude/settings.ts';
import { substitute } from './hook-command.ts';
import { hookVariables, type Survey } from './survey.ts';

export interface Reply {
  /** `error` is a handler that failed, whatever Claude Code would make of that. */
  decision: Decision | 'error';
  reason: string;
  /** The text that the handler adds for Claude. */
  context: string;
  isRewritten: boolean;
}

/** Runs a handler as Claude Code would, on a payload that has these fields besides the usual ones. */
export async function send(
  handler: Record<string, unknown>,
  fields: Record<string, unknown>,
  found: Survey,
): Promise<Reply> {
  const { cwd, site, plugin } = found;
  const variables = {
    ...hookVariables(site, site.scope === 'plugin' ? plugin?.root : undefined),
    CLAUDE_PROJECT_DIR: cwd,
  };
  const payload = { session_id: selfTestSession, cwd: site.root, permission_mode: 'default', ...fields };
  const options = {
    cwd,
    // The verdicts must not depend on whether a session in a terminal started the self-test.
    env: { ...found.env, ...variables, CLAUDE_CODE_ENTRYPOINT: undefined, CLAUDE_CODE_SESSION_ATTENDED: undefined },
    input: JSON.stringify(payload),
    timeout: Math.min(Number(handler.timeout) || 60, 60) * 1000,
    reject: false,
  };
  const command = String(handler.command);
  const result = Array.isArray(handler.args)
    ? await execa(
        substitute(command, variables),
        handler.args.map((arg) => substitute(String(arg), variables)),
        options,
      )
    : await execa(command, { ...options, shell: process.platform === 'win32' ? 'sh' : true });
  const output = recordOf(recordOf(parse(result.stdout ?? '')).hookSpecificOutput);
  const answered = String(output.permissionDecision);
  const decision = strength(answered) < 0 ? 'pass' : (answered as Decision);
  const failure = result.exitCode === undefined ? (result.code ?? 'no answer in time') : `exit ${result.exitCode}`;
  return {
    decision: result.exitCode === 2 ? 'deny' : result.failed ? 'error' : decision,
    reason: String(output.permissionDecisionReason ?? (result.stderr || (result.failed ? failure : ''))),
    context: String(output.additionalContext ?? ''),
    isRewritten: output.updatedInput !== undefined,
  };
}
