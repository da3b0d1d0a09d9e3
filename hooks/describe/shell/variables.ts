import { computed, hole, isKnown } from '../../model/holes.ts';
import { hasDrive, windowsVariable } from '../../paths/windows.ts';
import { cwdOf, doubt, type Frame } from './frame.ts';
import { maySteer } from './steering.ts';
import { bind } from './trail.ts';

/** The agent's earlier words end up in these, so they are not the user's environment. */
const shellOwn = /^(?:_|-|BASH\w*|ZSH\w*|REPLY|OPTARG|MAPFILE|FUNCNAME|OLDPWD|MATCH|match|argv)$/;
const numeric = /^(?:[$!?]|RANDOM|PPID|UID|EUID|SECONDS|LINENO|BASHPID|EPOCHSECONDS)$/;

/** The value, if this call has set it. */
export function assigned(frame: Frame, name: string): string | string[] | undefined {
  const binding = frame.shell.variables.get(name);
  if (!binding || binding.level < frame.floor) return undefined;
  // A child shell sees an unexported value only if the user's environment exports that name.
  return binding.level < frame.level && !binding.exported ? computed : binding.value;
}

export function variableValue(frame: Frame, name: string): string | string[] {
  const positional = /^[1-9]\d*$/.test(name);
  if (positional || name === '@' || name === '*' || name === '#') {
    const all = assigned(frame, '@') ?? [];
    if (!Array.isArray(all)) return computed;
    // A word that is not known may be none, or several.
    if (name === '#') return all.every(isKnown) ? String(all.length) : hole('token');
    return positional ? (all[Number(name) - 1] ?? '') : all;
  }
  const value = assigned(frame, name === 'BASH_SOURCE' ? '0' : name);
  if (value !== undefined) return value;
  if (name === 'PWD') return cwdOf(frame);
  if (name === 'HOME') return frame.shell.place.home;
  if (name === 'TMPDIR') return frame.shell.place.temp;
  // Git Bash has Windows' variables, under names in upper case. Anywhere else, `$TEMP` may well be empty.
  const isFromWindows = hasDrive(frame.shell.place.home) && !frame.remote && name === name.toUpperCase();
  const windowsValue = isFromWindows && windowsVariable(name, frame.shell.place);
  if (windowsValue) return windowsValue;
  if (numeric.test(name)) return hole('token');
  return shellOwn.test(name) || name === '0' ? computed : hole('inherited', name);
}

export function assign(frame: Frame, name: string, value: string | string[], exported?: boolean): void {
  const stays = exported || frame.shell.variables.get(name)?.exported || frame.shell.settings.allexport;
  // The value that the user's own dotenv file gives it is none of the agent's doing.
  const isHandedOn = stays && value !== hole('inherited', name);
  if (maySteer(name, value, isHandedOn)) doubt(frame, `Setting ${name} can change what a command runs.`);
  // bash runs the command in `a[$(command)]` whenever it reads such a value as a number or a name.
  if (typeof value === 'string' && /^[^\n]{0,200}\w\[[^\]]{0,200}(?:\$\(|`)/.test(value)) {
    doubt(frame, `The value of ${name} can run a command.`);
  }
  bind(frame.shell, name, { value, level: frame.level, exported: stays });
}

/** Applies `NAME=value` words. */
export function exportAll(frame: Frame, pairs: string[]): void {
  for (const pair of pairs) {
    const equals = pair.indexOf('=');
    if (equals > 0) assign(frame, pair.slice(0, equals), pair.slice(equals + 1), true);
  }
}

export function setArguments(frame: Frame, values: string[] | string): void {
  bind(frame.shell, '@', { value: values, level: frame.level });
}
