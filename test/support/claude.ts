import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { runSession, type Session, type SessionOptions } from '../../cli/self-test/session/claude.ts';
import type { ToolCall } from '../../cli/self-test/session/script.ts';
import { claudeBinary } from '../../tools/on-demand.ts';
import { writeFile } from './installed.ts';
import type { Project } from './project.ts';

/** Runs a pinned Claude Code against the scripted API, and expects it to exit with 0. */
export async function claude(options: SessionOptions & { version?: string }): Promise<Session> {
  const session = await runSession(await claudeBinary(options.version), options);
  expect(session.failure, session.stderr || session.stdout.slice(-2000)).toBeUndefined();
  return session;
}

/** Puts a `node` on the PATH that records the payload of each start. `started` tells whether it judged a call. */
export function watchNode(project: Project) {
  const starts = join(project.home, 'starts');
  writeFile(starts, '');
  writeFile(join(project.home, 'bin/node'), `#!/bin/sh\ntee -a '${starts}' | '${process.execPath}' "$@"\n`, 0o755);
  return {
    env: { PATH: `${project.home}/bin:${process.env.PATH}` },
    started: (id) => new RegExp(`"hook_event_name":"PreToolUse".*"${id}"`).test(readFileSync(starts, 'utf8')),
  };
}

/** Writes a skill with one inline command. Returns the call that loads it. */
export function skill(project: Project, name: string, command: string, args?: string): ToolCall {
  project.write(
    `.claude/skills/${name}/SKILL.md`,
    `---\nname: ${name}\ndescription: A test\n---\nResult: !\`${command}\`\n`,
  );
  return { tool: 'Skill', input: { skill: name, args } };
}
