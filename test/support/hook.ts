import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';

export function payloadFor(project, call, extra = {}) {
  const { tool, input } = typeof call === 'string' ? { tool: 'Bash', input: { command: call } } : call;
  const common = {
    session_id: 'test',
    cwd: project.root,
    ...extra,
    hook_event_name: extra.hook_event_name ?? 'PreToolUse',
  };
  return JSON.stringify({ ...common, tool_name: tool, tool_input: input, tool_use_id: extra.tool_use_id ?? 'toolu_1' });
}

/** Starts the handler as settings.json has it, under a 256 MB heap. With `keepOpen`, its stdin never closes. */
export async function send(project, input, { keepOpen = false } = {}) {
  const [{ command, args }] = JSON.parse(project.read('.claude/settings.json')).hooks.PreToolUse[0].hooks;
  const env = { ...project.env, CLAUDE_PROJECT_DIR: project.root, NODE_OPTIONS: '--max-old-space-size=256' };
  const child = spawn(command, args, { cwd: project.root, env });
  child.stdin.on('error', () => {}).write(input);
  if (!keepOpen) child.stdin.end();
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  child.stdin.destroy();
  const reply = stdout ? JSON.parse(stdout) : {};
  const { permissionDecision: decision = 'pass', permissionDecisionReason: reason } = reply.hookSpecificOutput ?? {};
  return {
    status,
    stdout,
    stderr,
    reply,
    decision: status === 0 ? decision : status === 2 ? 'deny' : 'crash',
    reason: reason ?? stderr,
  };
}

export const hook = (project, call, extra) => send(project, payloadFor(project, call, extra));

export function configure(project, config) {
  project.write('.claude/hookrail.json', JSON.stringify({ version: 1, ...config }));
}

export function logOf(project, file = '.claude/audit.jsonl') {
  return project
    .read(file)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}
