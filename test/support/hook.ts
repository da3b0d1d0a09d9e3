import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { settingsHooks } from '../../scripts/claude/handlers.ts';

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

/** Starts the event's handler as an install writes it, under a 256 MB heap. With `keepOpen`, its stdin never closes. */
export async function send(project, input, { keepOpen = false, start = project.root, handler = undefined } = {}) {
  const event = /"hook_event_name":"(\w+)"/.exec(String(input).slice(0, 5000))?.[1];
  const hooks = settingsHooks('project');
  const { command, args } = handler ?? (Object.hasOwn(hooks, event) ? hooks[event] : hooks.PreToolUse)[0].hooks[0];
  const env = { ...project.env, CLAUDE_PROJECT_DIR: start, NODE_OPTIONS: '--max-old-space-size=256' };
  const child = spawn(command, args ?? [], { cwd: start, env, shell: !args });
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
