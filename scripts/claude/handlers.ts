/** The hook handlers that an install writes. Claude Code runs identical handlers once, so they are built only here. */

export type InstallScope = 'project' | 'user';

export interface Handler {
  type: 'command';
  command: string;
  args: string[];
  timeout: number;
  onFailure?: 'block';
}

export interface HookGroup {
  matcher?: string;
  hooks: Handler[];
}

export const toolMatcher =
  '^(Bash|Monitor|PowerShell|Read|Grep|Edit|MultiEdit|Write|NotebookEdit|Agent|Task|Workflow|mcp__.*)$';

/** The start of the context that `SubagentStart` gives an analyst. Its prompt makes it stop without this. */
export const announcement = 'hookrail guard is active';

/** Payloads with this session id are judged as usual, and stay out of the audit log. */
export const selfTestSession = 'hookrail-self-test';

const guardFile = 'hooks/hookrail/guard.cjs';

const finders: Record<InstallScope, string> = {
  // CLAUDE_PROJECT_DIR is where the session started: maybe below the root, or in a worktree whose .git file leads to it.
  project:
    "let d=p.resolve(e.CLAUDE_PROJECT_DIR||'.'),g,n=99;" +
    `while(!f.existsSync(g=p.join(d,'.claude/${guardFile}'))&&n--){` +
    "try{d=p.resolve(d,/^gitdir: (.*).worktrees./.exec(f.readFileSync(d+'/.git','utf8'))[1])}catch{}d=p.dirname(d)}",
  user: `let g=p.join(e.CLAUDE_CONFIG_DIR||p.join(e.HOME||e.USERPROFILE,'.claude'),'${guardFile}');`,
};

function loader(scope: InstallScope): string {
  return (
    `try{let f=require('fs'),p=require('path'),e=process.env;${finders[scope]}` +
    // `require` would take a twentieth of Node's start to resolve the path.
    "let m={};Function('module','require',f.readFileSync(g,'utf8'))(m,require);m.exports.run(g)}" +
    `catch(x){console.error('hookrail: cannot load .claude/${guardFile} ('+(x.code||x.message)+'). ` +
    "Ask the user to run hookrail init again.');process.exit(2)}"
  );
}

function handler(scope: InstallScope, ...args: string[]): Handler {
  return { type: 'command', command: 'node', args: ['-e', loader(scope), ...args], timeout: 60, onFailure: 'block' };
}

/** The `hooks` entries of a settings file, by event. */
export function settingsHooks(scope: InstallScope): Record<string, HookGroup[]> {
  return {
    PreToolUse: [{ matcher: toolMatcher, hooks: [handler(scope)] }],
    SessionStart: [{ hooks: [handler(scope)] }],
    SubagentStart: [{ hooks: [handler(scope)] }],
    ConfigChange: [{ matcher: 'user_settings|project_settings|local_settings', hooks: [handler(scope)] }],
  };
}

/** The `hooks` of an analyst's frontmatter. They ask for the profile by name, so a copied file stays read-only. */
export function frontmatterHooks(scope: InstallScope, analyst: string): Record<string, HookGroup[]> {
  return { PreToolUse: [{ matcher: toolMatcher, hooks: [handler(scope, `analyst=${analyst}`)] }] };
}

/** Also true for a handler that another release wrote. */
export function isOurHandler(candidate: unknown): boolean {
  const args = (candidate as { args?: unknown } | null)?.args;
  return Array.isArray(args) && args.some((arg) => typeof arg === 'string' && arg.includes(guardFile));
}
