import { existsSync } from 'node:fs';
import which from 'which';
import { UserError } from '../../hooks/model/user-error.ts';
import { join } from '../../hooks/paths/paths.ts';

export const shellAdvice = 'Install Git for Windows, or set CLAUDE_CODE_GIT_BASH_PATH to its bash.exe.';

/** On Windows, Claude Code runs the handlers with the Git Bash beside git. */
export function gitBash(env: NodeJS.ProcessEnv): string | undefined {
  const find = (program: string): string | null => which.sync(program, { nothrow: true, path: env.PATH });
  const git = find('git');
  const candidates = [env.CLAUDE_CODE_GIT_BASH_PATH, git && join(git, '../../bin/bash.exe'), find('sh')];
  return candidates.find((path) => path && existsSync(path)) ?? undefined;
}

export const hasShell = (platform: string, env: NodeJS.ProcessEnv): boolean => platform !== 'win32' || !!gitBash(env);

export function requireShell(): void {
  if (!hasShell(process.platform, process.env)) throw new UserError(`hookrail's hooks need Git Bash. ${shellAdvice}`);
}
