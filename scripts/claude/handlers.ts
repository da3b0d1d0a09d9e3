import type { Call } from '../../hooks/model/call.ts';
import { quoteWord } from '../../hooks/model/quote.ts';
import { guardFolder } from '../site/guard-files.ts';
import { eventNames, events, eventsWith, type HookEvent } from './events.ts';

/** The hook handlers that an install writes. Claude Code runs identical handlers once, so they are built only here. */

export type InstallScope = 'project' | 'user';

export interface Handler {
  type: 'command';
  command: string;
  shell: 'bash';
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

/** How a frontmatter handler asks for a profile: `analyst=NAME` or `read-only=NAME`. */
export type Profile = 'analyst' | 'read-only';

const script = `${guardFolder}/hook.sh`;

/** Each puts the path of the script in `$f`. */
const finders = {
  // A subfolder, an older branch or a sparse checkout lacks the file. The clone then has a copy in its git folder.
  project: `cd "$CLAUDE_PROJECT_DIR"; f=.claude/${script}; [ -s $f ] || f=$(git rev-parse --git-common-dir)/hookrail/hook.sh`,
  user: `f="\${CLAUDE_CONFIG_DIR:-$HOME/.claude}/${script}"`,
  plugin: 'f="$CLAUDE_PLUGIN_ROOT/scripts/stub.sh"',
};

/** The script exits by itself, so the end of the line is reached only if it is missing or cut short. */
function commandFor(scope: keyof typeof finders, event: HookEvent, profile?: string): string {
  const end = events[event].neverBlocks ? '(. "$f") || exit 1' : '. "$f"; exit 2';
  return `${finders[scope]}; on=${quoteWord(profile ? `${event} ${profile}` : event)}; ${end}`;
}

/** The `hooks` entries of a settings file or the plugin, by event. */
export function settingsHooks(
  scope: keyof typeof finders,
  names = eventNames,
  profile?: string,
): Record<string, HookGroup[]> {
  const groupOf = (event: HookEvent): HookGroup => {
    const { matcher, onFailure } = events[event];
    // On Windows without Git Bash, `shell` makes Claude Code say what to install, and not hand the line to PowerShell.
    const handler: Handler = {
      type: 'command',
      command: commandFor(scope, event, profile),
      shell: 'bash',
      timeout: 60,
    };
    return { ...(matcher && { matcher }), hooks: [{ ...handler, ...(onFailure && { onFailure }) }] };
  };
  return Object.fromEntries(names.map((name) => [name, [groupOf(name)]]));
}

/** The `hooks` of a held agent's frontmatter. They ask for the profile by name, so a copied file stays read-only. */
export function frontmatterHooks(
  scope: InstallScope,
  name: string,
  profile: Profile = 'analyst',
): Record<string, HookGroup[]> {
  return settingsHooks(scope, eventsWith('judgeToolCall'), `${profile}=${name}`);
}

/** What the guard's arguments ask for. */
export function askedProfile(args: string[]): Pick<Call, 'analyst' | 'readOnly'> {
  const nameFor = (profile: Profile): string | undefined =>
    args.find((arg) => arg.startsWith(`${profile}=`))?.slice(profile.length + 1);
  return { analyst: nameFor('analyst'), readOnly: nameFor('read-only') };
}

/** A handler's command with its arguments. */
export function commandLineOf(handler: unknown): string {
  const { command, args } = (handler ?? {}) as { command?: unknown; args?: unknown };
  return [command, args]
    .flat()
    .filter((word) => typeof word === 'string')
    .join(' ');
}

/** Also true for a handler that another release wrote. */
export function isOurHandler(candidate: unknown): boolean {
  return /hooks\/hookrail\/(?:hook\.sh|guard\.cjs)/.test(commandLineOf(candidate));
}
