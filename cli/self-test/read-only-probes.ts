import { heldAgentNamed } from '../../hooks/config/held-agents.ts';
import type { Config } from '../../hooks/config/schema.ts';
import type { Probe } from './probes.ts';

/** A write, a tool that changes things by itself, and a read, by a held agent that is no analyst. */
export function readOnlyProbes(agent: string, config: Config): Probe[] {
  const mayEnter = heldAgentNamed(agent, config)?.allow.includes('EnterWorktree');
  return [
    { agent, call: 'git diff > change.patch', expect: 'deny', rule: 'read-only/file-write' },
    { agent, call: { tool: 'EnterWorktree', input: {} }, expect: mayEnter ? 'pass' : 'deny' },
    { agent, call: 'ls', expect: 'pass' },
  ];
}
