import { spawnSync } from 'node:child_process';
import { expect } from 'vitest';
import { settingsHooks } from '../../scripts/claude/handlers.ts';
import { type Project, type Result, scratchProject } from './project.ts';

export const settings = '.claude/settings.json';
export const local = '.claude/settings.local.json';
export const config = '.claude/hookrail.json';
export const agent = '.claude/agents/db-reader.md';
export const guard = '.claude/hooks/hookrail/guard.cjs';
export const receipt = '.claude/hooks/hookrail/receipt.json';

export function succeed(project: Project, ...args: string[]): string {
  const { status, stdout, stderr } = project.run(...args);
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

export function installed(files?: Record<string, string>, name?: string): Project {
  const project = scratchProject(files, name);
  succeed(project, 'init', '--yes');
  return project;
}

/** Gives the installed hook a Bash call to judge. The command does not run. */
export function judge(project: Project, command: string, agentType?: string): Result {
  const payload = {
    hook_event_name: 'PreToolUse',
    session_id: 'test',
    cwd: project.root,
    tool_name: 'Bash',
    tool_input: { command },
    agent_type: agentType,
  };
  const line = settingsHooks('project').PreToolUse?.[0]?.hooks[0]?.command ?? '';
  const env = { ...project.env, CLAUDE_PROJECT_DIR: project.root };
  return spawnSync('sh', ['-c', line], { env, input: JSON.stringify(payload), encoding: 'utf8' });
}
