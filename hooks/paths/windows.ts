import type { Place } from '../model/host.ts';
import { basename } from './paths.ts';

export function hasDrive(path: string): boolean {
  return path[1] === ':' && /^[a-z]/i.test(path);
}

/** The value that Windows gives one of its own variables. Their names have no case. */
export function windowsVariable(name: string, { home, temp }: Place): string | undefined {
  const drive = hasDrive(home) ? home.slice(0, 2) : 'C:';
  return new Map([
    ['home', home],
    ['userprofile', home],
    ['username', basename(home)],
    ['homedrive', hasDrive(home) ? drive : ''],
    ['homepath', hasDrive(home) ? home.slice(2) : home],
    ['appdata', `${home}/AppData/Roaming`],
    ['localappdata', `${home}/AppData/Local`],
    ['temp', temp],
    ['tmp', temp],
    ['systemdrive', drive],
    ['systemroot', `${drive}/Windows`],
    ['windir', `${drive}/Windows`],
    ['comspec', `${drive}/Windows/System32/cmd.exe`],
    ['programfiles', `${drive}/Program Files`],
    ['programfiles(x86)', `${drive}/Program Files (x86)`],
    ['programdata', `${drive}/ProgramData`],
  ]).get(name.toLowerCase());
}
