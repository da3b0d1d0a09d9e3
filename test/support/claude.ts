import { expect } from 'vitest';
import { runSession, type Session, type SessionOptions } from '../../cli/self-test/session/claude.ts';
import type { ToolCall } from '../../cli/self-test/session/script.ts';
import { claudeBinary } from '../../tools/on-demand.ts';
import type { Project } from './project.ts';

/** Runs a pinned Claude Code against the scripted API, and expects it to exit with 0. */
export async function claude(options: SessionOptions & { version?: string }): Promise<Session> {
  const session = await runSession(await claudeBinary(options.version), options);
  expect(session.failure, session.stderr || session.stdout.slice(-2000)).toBeUndefined();
  return session;
}

/** Writes a skill with one inline command. Returns the call that loads it. */
export function skill(project: Project, name: string, command: string, args?: string): ToolCall {
  project.write(
    `.claude/skills/${name}/SKILL.md`,
    `---\nname: ${name}\ndescription: A test\n---\nResult: !\`${command}\`\n`,
  );
  return { tool: 'Skill', input: { skill: name, args } };
}
