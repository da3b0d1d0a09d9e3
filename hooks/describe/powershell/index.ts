import { type Effect, files, prints } from '../../model/effects.ts';
import { formatsDisk, resource } from '../../model/facts.ts';
import { computed, withoutMarks } from '../../model/holes.ts';
import type { Command, Program } from '../../model/host.ts';
import { absolute } from '../../paths/locate.ts';
import { settled } from '../programs/program.ts';
import { runBatch, runBuiltin, runCmd } from './cmd.ts';
import { runCmdlet } from './cmdlets.ts';
import { argumentOf } from './parameters.ts';
import { windowsProcessTools } from './processes.ts';
import { runPowerShell } from './reader.ts';
import { contentsOf, emit, picked, placed, type Session, startSession, transfer } from './session.ts';

/** A script file that is run with the command's arguments. */
function windowsScript(command: Command, origin: string, text: string): Effect[] {
  const session = startSession(command, origin);
  runPowerShell(session, text, command.args.map(argumentOf));
  return session.effects;
}

/** Base64 of UTF-16. */
function decoded(text: string): string {
  if (!/^[\w+/]+={0,2}$/.test(text) || text.length % 4 > 0 || text.includes('_')) return computed;
  const unit = (pair: string): string => String.fromCharCode(pair.charCodeAt(0) + 256 * pair.charCodeAt(1));
  return withoutMarks(atob(text).replace(/../gs, unit));
}

const launchFlags = `command c cwa commandwithargs encodedcommand ec file executionpolicy= ep= windowstyle=
  workingdirectory= wd= inputformat= if= outputformat= of= version= configurationname= settingsfile= psconsolefile=`;

function powerShell(session: Session, words: string[]): void {
  const { command } = session;
  const rest = [...words];
  let flag = '';
  while (!/^(?:c|command.*|cwa|encodedcommand|ec|file)$/.test(flag)) {
    const typed = /^(?:--?|\/\/?)([a-z]+)$/i.exec(rest[0] ?? '')?.[1]?.toLowerCase();
    if (!typed) break;
    rest.shift();
    flag = launchFlags.split(/\s+/).find((each) => each.startsWith(typed)) ?? '';
    const value = flag.endsWith('=') ? rest.shift() : undefined;
    if (flag === 'workingdirectory=' || flag === 'wd=') session.cwd = placed(session, value ?? '.');
  }
  const [first = '-', ...args] = rest;
  if (first === '-') runPowerShell(session, command.stdin());
  else if (flag === 'encodedcommand' || flag === 'ec') runPowerShell(session, decoded(first));
  else if (flag !== 'file' && (flag[0] === 'c' || !/^[^|;&]*\.ps1$/i.test(first)))
    runPowerShell(session, rest.join(' '));
  else {
    const path = placed(session, first);
    emit(session, files('read', [path]));
    session.effects.push(...windowsScript({ ...command, cwd: session.cwd, args }, path, contentsOf(session, path)()));
  }
}

/** Git Bash and WSL join arguments for a Windows program as C programs split them, which cmd.exe does not. */
function cmd(session: Session, words: string[]): void {
  const quoted = (word: string): string => (/[\s"]|^$/.test(word) ? `"${word.replaceAll('"', '\\"')}"` : word);
  runCmd(session, words.map(quoted).join(' '), session.command.stdinIfSmall);
}

/** No real program: it stands for cmd.exe running a `.bat` or `.cmd` file, as Windows does for one that is named. */
function batchFile(command: Command): Effect[] {
  const [path = '', ...args] = command.args;
  const origin = absolute(command.cwd, path);
  const session = startSession(command, origin);
  runBatch(session, command.contents(path)(), [origin, ...args]);
  return [settled(command.args), ...session.effects];
}

const isSwitch = (word: string): boolean => /^\/\/?[a-z]+\+?(?::.*)?$/i.test(word);
const hasSwitch = (words: string[], names: RegExp): boolean =>
  words.some((word) => isSwitch(word) && names.test(word.replace(/^\/+/, '').toLowerCase()));

function robocopy(session: Session, words: string[]): void {
  const [from, to] = words.filter((word) => !isSwitch(word));
  if (hasSwitch(words, /^l$/)) return;
  emit(session, [
    ...files('read', [from]),
    ...files('write', [to], { generated: true }),
    ...files('delete', hasSwitch(words, /^(?:mir|purge)$/) ? [to] : [], { extent: 'contents' }),
    ...files('move', hasSwitch(words, /^move?$/) ? [from] : [], { extent: 'tree' }),
  ]);
}

function xcopy(session: Session, words: string[]): void {
  const [from = '', to = '.'] = words.filter((word) => !isSwitch(word));
  if (!hasSwitch(words, /^l$/)) transfer(session, 'cp', [from, to]);
}

function forfiles(session: Session, words: string[]): void {
  const after = (name: RegExp): string | undefined => words.find((_, at) => hasSwitch([words[at - 1] ?? ''], name));
  const each = picked(placed(session, after(/^p$/) ?? '.'), after(/^m$/) ?? '*', hasSwitch(words, /^s$/));
  runBatch(session, after(/^c$/)?.replace(/"?@(?:path|relpath|file)"?/gi, () => `"${each}"`) ?? '', []);
}

function diskpart(session: Session, [flag = '', path = '']: string[]): void {
  const text = isSwitch(flag) ? contentsOf(session, path)() : session.command.stdinIfSmall();
  if (/^\s*(?:clean|format|delete)\b/im.test(text)) emit(session, [formatsDisk]);
}

function format(session: Session, words: string[]): void {
  if (words.some((word) => /^[a-z]:\\?$/i.test(word))) emit(session, [formatsDisk]);
}

/** The whole of a registry key, or the copies that Windows restores files from. One value is a setting. */
function deleteFromSystem(session: Session, words: string[]): void {
  if (/^delete$/i.test(words[0] ?? '') && !hasSwitch(words, /^ve?$/)) emit(session, [resource('delete')]);
}

function findstr(session: Session, words: string[]): void {
  emit(session, files('read', words.filter((word) => !isSwitch(word)).slice(hasSwitch(words, /^c:/) ? 0 : 1)));
}

function windowsProgram(names: string, run: (session: Session, words: string[], name: string) => unknown): Program {
  const describe = (command: Command): Effect[] => {
    const session = startSession(command);
    run(session, command.args, command.name);
    return [settled(command.args), ...session.effects, prints(computed)];
  };
  return { names, describe };
}

export const windowsPrograms: Program[] = [
  windowsProgram('powershell pwsh', powerShell),
  windowsProgram('cmd', cmd),
  { names: 'batch-file', describe: batchFile },
  windowsProgram('robocopy', robocopy),
  windowsProgram('xcopy', xcopy),
  windowsProgram('forfiles', forfiles),
  windowsProgram('diskpart', diskpart),
  windowsProgram('format format.com', format),
  windowsProgram('reg vssadmin', deleteFromSystem),
  windowsProgram('findstr', findstr),
  ...windowsProcessTools,
  // Typed into bash, these are judged as what was meant.
  windowsProgram('rd erase', (session, words, name) => runBuiltin(session, name, words)),
  windowsProgram(
    'remove-item get-content set-content add-content out-file select-string copy-item move-item invoke-sqlcmd stop-process',
    (session, words, name) => runCmdlet(session, name, words.map(argumentOf)),
  ),
  { names: 'cygpath wslpath', describe: ({ args }) => [settled(args), prints(`${pathIn(args)}\n`)] },
];

/** Every spelling of a path is the same path to us. Some flags ask for a special folder instead. */
function pathIn(args: string[]): string {
  const paths = args.filter((arg) => !/^-[uwma]+$/.test(arg));
  return paths.length === 1 && paths[0]?.[0] !== '-' ? paths.join('').replaceAll('\\', '/') : computed;
}
