import { eventNames, events, eventsWith, type HookEvent } from './events.ts';

/** The hook handlers that an install writes. Claude Code runs identical handlers once, so they are built only here. */

export type InstallScope = 'project' | 'user';

export interface Handler {
  type: 'command';
  command: string;
  args?: string[];
  timeout: number;
  onFailure?: 'block';
}

export interface HookGroup {
  matcher?: string;
  hooks: Handler[];
}

/** The start of the context that `SubagentStart` gives an analyst. Its prompt makes it stop without this. */
export const announcement = 'hookrail guard is active';

/** Payloads with this session id are judged as usual, and stay out of the audit log. */
export const selfTestSession = 'hookrail-self-test';

/** The field of such a payload that names a scratch folder to save in. */
export const selfTestFolder = 'hookrail_scratch_folder';

const guardFile = 'hooks/hookrail/guard.cjs';

const finders: Record<InstallScope, string> = {
  // CLAUDE_PROJECT_DIR is where the session started: maybe below the root, or in a worktree whose .git file leads to it.
  project:
    "let d=p.resolve(e.CLAUDE_PROJECT_DIR||'.'),g,n=99;" +
    `while(!f.existsSync(g=p.join(d,'.claude/${guardFile}'))&&n--){` +
    "try{d=p.resolve(d,/^gitdir: (.*).worktrees./.exec(f.readFileSync(d+'/.git','utf8'))[1])}catch{}d=p.dirname(d)}",
  user: `let g=p.join(e.CLAUDE_CONFIG_DIR||p.join(e.HOME||e.USERPROFILE,'.claude'),'${guardFile}');`,
};

function loader(scope: InstallScope, neverBlocks = false): string {
  return (
    (neverBlocks ? "process.on('exit',c=>{if(c)process.exitCode=1});" : '') +
    `try{let f=require('fs'),p=require('path'),e=process.env;${finders[scope]}` +
    // `require` would take a twentieth of Node's start to resolve the path.
    "let m={};Function('module','require',f.readFileSync(g,'utf8'))(m,require);m.exports.run(g)}" +
    `catch(x){console.error('hookrail: cannot load .claude/${guardFile} ('+(x.code||x.message)+'). ` +
    "Ask the user to run hookrail init again.');process.exit(2)}"
  );
}

/** The `hooks` entries that start one program for each of these events. */
export function hookGroups(
  names: HookEvent[],
  program: (neverBlocks: boolean) => Pick<Handler, 'command' | 'args'>,
): Record<string, HookGroup[]> {
  const groupOf = ({ matcher, onFailure, neverBlocks }: (typeof events)[HookEvent]): HookGroup => ({
    ...(matcher && { matcher }),
    hooks: [{ type: 'command', ...program(!!neverBlocks), timeout: 60, ...(onFailure && { onFailure }) }],
  });
  return Object.fromEntries(names.map((name) => [name, [groupOf(events[name])]]));
}

/** The `hooks` entries of a settings file, by event. */
export function settingsHooks(scope: InstallScope, names = eventNames): Record<string, HookGroup[]> {
  return hookGroups(names, (neverBlocks) => ({ command: 'node', args: ['-e', loader(scope, neverBlocks)] }));
}

/** The `hooks` of an analyst's frontmatter. They ask for the profile by name, so a copied file stays read-only. */
export function frontmatterHooks(scope: InstallScope, analyst: string): Record<string, HookGroup[]> {
  return hookGroups(eventsWith('judgeToolCall'), () => ({
    command: 'node',
    args: ['-e', loader(scope), `analyst=${analyst}`],
  }));
}

/** Also true for a handler that another release wrote. */
export function isOurHandler(candidate: unknown): boolean {
  const args = (candidate as { args?: unknown } | null)?.args;
  return Array.isArray(args) && args.some((arg) => typeof arg === 'string' && arg.includes(guardFile));
}
