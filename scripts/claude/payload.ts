import { type Call, malformed, optionalText } from '../../hooks/model/call.ts';
import { isRecord } from '../../hooks/model/json.ts';
import { isAbsolute, resolve } from '../../hooks/paths/paths.ts';

export function readCall(payload: Record<string, unknown>): Call {
  const { tool_name: tool, tool_input: input, cwd } = payload;
  if (typeof tool !== 'string' || !tool) throw malformed('tool_name');
  if (!isRecord(input)) throw malformed('tool_input');
  if (typeof cwd !== 'string' || !isAbsolute(cwd)) throw malformed('cwd');
  return {
    tool,
    input,
    cwd: resolve('/', cwd),
    agent: optionalText(payload, 'agent_type'),
    session: optionalText(payload, 'session_id'),
    id: optionalText(payload, 'tool_use_id'),
  };
}
