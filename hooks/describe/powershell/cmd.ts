import { files, type Lazy } from '../../model/effects.ts';
import { computed, found, hole } from '../../model/holes.ts';
import { checkLimit } from '../../model/limits.ts';
import { basename, dirname } from '../../paths/paths.ts';
import { mostAlternatives } from './items.ts';
import {
  changeDrive,
  changeFolder,
  contentsOf,
  countCommand,
  emit,
  environment,
  launch,
  noteBuiltin,
  picked,
  placed,
  popFolder,
  pushFolder,
  remove,
  type Session,
  transfer,
  write,
} from './session.ts';

/** A backslash escapes nothing. A caret does, outside quotes. */
const token = /\d?>>?(?:&\d)?|&&|\|\||[&|<()]|(?:"[^"]*"?|\^.?|[^\s"&|<>()^])(?:"[^"]*"?|\^.?|[^\s"&|<>)^])*/g;
const switches = /^(?:\/\/?(?:-?[a-z?]|a-?[rhsa]+)(?::[\w-]*)?)+$/i;
const condition = /^if (?:\/i )?(?:not )?(?:(?:exist|defined|errorlevel) \S+|\S+ (?:equ|neq|[lg]..) \S+|\S+ ?== ?\S+)/i;

/** What the variables of `for` loops stand for. */
type Loops = Map<string, string[]>;

function unquoted(word: string): string {
  // Whoever wrote `\"` meant a quote, and a program that splits its own arguments sees no backslash there.
  const meant = /^\\"|[^"]*=\\"/y.test(word) ? word.replaceAll('\\"', '"') : word;
  return meant.replace(/"([^"]*)"?|\^(.?)/g, (_, quoted, escaped) => quoted ?? escaped);
}

/** Starts a program with a command line that Windows hands over whole. */
export function startProgram(session: Session, name: string, line: string): void {
  if (isCmd(name)) runCmd(session, line);
  else launch(session, [name, ...(line.match(/(?:"[^"]*"?|[^\s"])+/g) ?? []).map(unquoted)]);
}

export function isCmd(name: string): boolean {
  return /(?:^|[\\/])cmd(?:\.exe)?$/i.test(name);
}

/** `line` is all that follows `cmd`. Without `/c` or `/k`, it reads its input. */
export function runCmd(outer: Session, line: string, stdin?: Lazy): void {
  const text = /(?:^|\s)(?:\/\/?[a-z](?::\w+)?)*?\/\/?[ckr]\s*(.*)/is.exec(line)?.[1] ?? stdin?.() ?? '';
  // cmd drops the first quote and the last, unless they are the only two and hold a program's path.
  const isProgram = /^"(?:[a-z]:|[\\/.])[^"&|]*\.(?:exe|bat|cmd)"[^"]*$/i.test(text);
  const session = { ...outer, env: new Map(outer.env), stack: [], depth: outer.depth + 1 };
  checkLimit('levels of nesting', session.depth);
  runBatch(session, isProgram ? text : text.replace(/^"(?:(.*)")?/s, '$1'), []);
}

/** `args` begin with the batch file's own path. */
export function runBatch(session: Session, text: string, args: string[]): void {
  const loops: Loops = new Map();
  let depth = 0;
  let before = session;
  for (const line of text.replace(/\^\r?\n/g, '').split(/\r?\n/)) {
    if (/^[\s@]*(?::|rem\b)/i.test(line)) continue;
    // A line, or a block in parentheses, is expanded before any of it runs.
    if (depth === 0) before = { ...session, env: new Map(session.env) };
    let words: string[] = [];
    let input: Lazy | undefined;
    // A parenthesis that is no block's: the set of a `for`, or part of a name.
    let isInSet = false;
    for (const word of [...(expanded(before, line, args).match(token) ?? []), '&']) {
      const opens = word === '(' && opensBlock(words);
      const closes = word === ')' && !isInSet && depth > 0;
      if (word === '(' || word === ')') isInSet = word === '(' && !opens;
      depth += Number(opens) - Number(closes);
      if (!opens && !closes && !/^[&|]/.test(word)) words.push(word);
      else {
        const { fallback } = session;
        const output = runRedirected(session, words, loops, input);
        if (word === '&&' || word === '||') session.fallback = fallback;
        input = word === '|' ? output : undefined;
        words = [];
      }
    }
  }
}

function opensBlock(before: string[]): boolean {
  const last = before.at(-1) ?? '';
  const followsIf = before.slice(-8).some((word) => /^@?if$/i.test(word)) && !/^in$/i.test(last);
  return followsIf || /^(?:do|else|@|)$/i.test(last);
}

function expanded(session: Session, line: string, args: string[]): string {
  const text = line.replace(
    /%%|%(?:~([a-z]*))?(\d)|%\*|%([\w()]+)(:[^%\s]*)?%/gi,
    (whole, parts, index, name, edit) => {
      if (edit) return computed;
      if (/^(?:random|date|time|errorlevel)$/i.test(name)) return hole('token');
      if (name) return /^cd$/i.test(name) ? session.cwd : environment(session, name);
      if (args.length === 0 || whole === '%%') return args.length === 0 ? whole : '%';
      if (!index) return args.slice(1).join(' ');
      return /^dp$/i.test(parts) ? `${dirname(args[index] ?? '')}/` : (args[index] ?? '');
    },
  );
  checkLimit('command bytes', text.length);
  return text;
}

function runRedirected(session: Session, typed: string[], loops: Loops, piped?: Lazy): Lazy | undefined {
  const isRedirect = (word = ''): boolean => /^(?:\d?>>?|<)$/.test(word);
  const after = (index: number): string => unquoted(typed[index + 1] ?? '');
  const words = typed.filter((word, index) => !/^\d?>|^</.test(word) && !isRedirect(typed[index - 1]));
  const inputFile = typed.includes('<') ? after(typed.indexOf('<')) : undefined;
  session.source = typed.join(' ');
  emit(session, files('read', [inputFile]));
  const output = runWords(session, words, loops, inputFile ? contentsOf(session, inputFile) : piped);
  for (const [index, word] of typed.entries())
    if (isRedirect(word) && word !== '<') write(session, after(index), output ?? (() => computed), word.includes('>>'));
  return output ?? (() => computed);
}

/** The words without the `if`, `for`, `call` and the like that lead up to the command. */
function withoutControl(session: Session, typed: string[], loops: Loops): string[] {
  countCommand(session);
  for (let words = typed, depth = 0; ; depth++) {
    checkLimit('levels of nesting', depth);
    const first = words[0]?.replace(/^@/, '') ?? '';
    const keyword = first.toLowerCase();
    let length = Number(/^(?:call|else)$/.test(keyword) || words[0] === '@');
    if (keyword === 'start') length = words.findIndex((word, at) => at > 0 && !/^(?:\/\w+|"[^"\\.]*")$/.test(word));
    if (keyword === 'for') length = startLoop(session, words, loops);
    if (keyword === 'if') {
      const outline = ['if', ...words.slice(1, 8).map((word) => word.replace(/\s/g, '_'))].join(' ');
      length = condition.exec(outline)?.[0].split(' ').length ?? 1;
      if (/ exist /i.test(outline)) session.checked.add(placed(session, unquoted(words[length - 1] ?? '')));
    }
    if (length <= 0) return first ? [first, ...words.slice(1)] : [];
    words = words.slice(length);
  }
}

/** Binds the variable of `for /d /r root %x in (set) do`, and returns how many words that is. */
function startLoop(_session: Session, words: string[], loops: Loops): number {
  const [open, close] = [words.indexOf('('), words.indexOf(')')];
  const flags = words.slice(1, open - 2).map(unquoted);
  const root = /\/r\b/i.test(flags.join(' ')) ? (flags.find((flag) => !switches.test(flag)) ?? '.') : undefined;
  const set = words.slice(open + 1, close).flatMap((word) => unquoted(word).split(','));
  const items = set.filter(Boolean).map((item) => (root ? picked(root, item, true) : item));
  const isComputed = /\/[fl]\b/i.test(flags.join(' ')) || items.length > mostAlternatives;
  loops.set(words[open - 2]?.at(-1) ?? '', isComputed ? [computed] : items);
  return close < 0 ? words.length : close + 2;
}

/** A word is one word for each value of the loop variable in it. */
function valuesOf(session: Session, typed: string, loops: Loops): string[] {
  const word = typed.replace(/!(\w+)!/g, (whole, name) => session.env.get(name.toUpperCase()) ?? whole);
  const [variable = '', parts = '', letter = ''] = /%%?(?:~([a-z]*))?([a-z])/i.exec(word) ?? [];
  const part = (item: string): string => (/^nx?$/i.test(parts) ? basename(item) : item);
  return loops.get(letter)?.map((item) => word.replaceAll(variable, () => part(item))) ?? [word];
}

function runWords(session: Session, typed: string[], loops: Loops, stdin?: Lazy): Lazy | undefined {
  const [first, ...rest] = withoutControl(session, typed, loops).flatMap((word) => valuesOf(session, word, loops));
  if (first === undefined) return undefined;
  const [, name = '', attached] = /^([a-z]+)([/\\.].*)?$/i.exec(first) ?? [];
  const isProgram = /^\.\w|^[/\\]\w\w/.test(attached ?? '');
  if (!isProgram && runBuiltin(session, name.toLowerCase(), attached ? [attached, ...rest] : rest)) return undefined;
  if (/^echo$/i.test(name)) return () => `${rest.join(' ')}\n`;
  if (/^(?:type|more)$/i.test(first)) {
    const sources = rest.map((word) => contentsOf(session, unquoted(word)));
    emit(session, files('read', rest.map(unquoted)));
    return () => sources.map((source) => source()).join('');
  }
  const program = unquoted(first);
  const batch = ['.bat', '.cmd'].find((end) => session.command.kind(placed(session, program + end)) === 'file');
  if (/^[a-z]:$/i.test(first)) changeDrive(session, first);
  else if (isCmd(program)) runCmd(session, rest.join(' '), stdin);
  else launch(session, [program + (batch ?? ''), ...rest.map(unquoted)], stdin);
  return undefined;
}

/** False if cmd.exe has no such command. */
export function runBuiltin(session: Session, name: string, typed: string[]): boolean {
  // A switch needs no space before it.
  const words = typed.flatMap((word) => (switches.test(word) ? word : word.split(/(?=(?:\/[sqf]){1,3}$)/i)));
  const given = words.filter((word) => !switches.test(word));
  const paths = given.map(unquoted);
  const doomed = given.flatMap(targetsOf);
  const isDeep = words.some((word) => switches.test(word) && /\/s/i.test(word));
  const actions: [names: string, run: () => void][] = [
    ['rd rmdir', () => remove(session, doomed, isDeep ? 'tree' : undefined)],
    ['del erase', () => doomed.map((path) => deleteFiles(session, path, isDeep))],
    ['copy', () => transfer(session, 'cp', paths.length > 1 ? paths : [...paths, '.'])],
    ['move', () => transfer(session, 'mv', paths.length > 1 ? paths : [...paths, '.'])],
    ['ren rename', () => transfer(session, 'mv', [paths[0] ?? '', `${paths[0]}/../${paths[1]}`])],
    ['md mkdir', () => emit(session, files('mkdir', paths))],
    ['cd chdir', () => changeFolder(session, paths.join(' '))],
    ['pushd', () => pushFolder(session, paths.join(' '))],
    ['popd', () => popFolder(session)],
    ['set', () => setVariable(session, paths.join(' '), given.length < words.length)],
    ['dir rem goto exit title setlocal endlocal mklink', () => undefined],
  ];
  const run = actions.find(([names]) => names.split(' ').includes(name))?.[1];
  if (run) noteBuiltin(session, [name, ...words.map(unquoted)]);
  run?.();
  return run !== undefined;
}

/** What `rd` and `del` make of a word. */
function targetsOf(word: string): string[] {
  // `\"C:\x y\"` begins with a backslash: the root of the drive.
  if (word.startsWith('\\"')) return ['\\'];
  return word.includes('"') ? [unquoted(word)] : unquoted(word).split(/[,;]/);
}

/** Given a folder, `del` deletes the files in it. With `/s`, it looks for a name in every folder below. */
function deleteFiles(session: Session, path: string, isDeep: boolean): void {
  const [, folder = '', name = ''] = /^(.*[\\/])?(.*)$/s.exec(path) ?? [];
  const kind = session.command.kind(placed(session, path));
  const isFileName = /[*?]/.test(name) || kind === 'file' || (!kind && /.\.\w+$/.test(name));
  if (isFileName && isDeep) remove(session, [path, picked(folder || '.', name, true)]);
  else remove(session, [path], kind === 'folder' || (isDeep && name !== found) ? 'contents' : undefined);
}

function setVariable({ env }: Session, text: string, isComputed: boolean): void {
  const [, name, value = ''] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name) env.set(name.toUpperCase(), isComputed ? computed : value);
}
