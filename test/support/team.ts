import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect } from 'vitest';
import { configure, payloadFor, send } from './hook.ts';
import { type Project, scratchProject } from './project.ts';

export function git(project: Project, ...args: string[]): string {
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid'];
  const { status, stdout, stderr } = spawnSync('git', [...identity, ...args], {
    cwd: project.root,
    env: project.env,
    encoding: 'utf8',
  });
  if (args[0] !== 'merge') expect(status, stderr).toBe(0);
  return stdout.trim();
}

export function commit(project: Project, message: string): void {
  git(project, 'add', '--all');
  git(project, 'commit', '--quiet', '--message', message);
}

/** Only the team's own policy stops this. */
export const forbidden = 'touch forbidden';

/** Commits an installed project as `main`, with the team's policy. The branch `before` is from before the install. */
export function committed(project: Project): Project {
  project.write('pkg/index.js', '');
  git(project, 'checkout', '--quiet', '-b', 'main');
  git(project, 'add', 'pkg', 'src');
  git(project, 'commit', '--quiet', '--message', 'Start');
  git(project, 'branch', 'before');
  configure(project, { custom: [{ id: 'team', command: forbidden, decision: 'deny' }] });
  commit(project, 'Install');
  return project;
}

/** A teammate's clone, with a home of its own. */
export function cloneOf(origin: Project): Project {
  const clone = scratchProject();
  git(clone, 'remote', 'add', 'origin', origin.root);
  git(clone, 'fetch', '--quiet');
  git(clone, 'checkout', '--quiet', 'main');
  return clone;
}

/** Fires an event that is no tool call, in a session that started in `start`. */
export function fire(project: Project, event: string, fields = {}, start = project.root) {
  return send(project, JSON.stringify({ session_id: 'test', cwd: start, hook_event_name: event, ...fields }), {
    start,
  });
}

export function callFrom(project: Project, start: string, command: string) {
  return send(project, payloadFor(project, command, { cwd: start }), { start });
}

/** Runs the command line that came with the install. */
export function everyday(project: Project, args: string[], folder = '.claude/hooks/hookrail', input = '') {
  const options = { cwd: project.root, env: project.env, input, encoding: 'utf8' } as const;
  return spawnSync(process.execPath, [join(project.root, folder, 'cli.cjs'), ...args], options);
}
