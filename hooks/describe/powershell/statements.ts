import { hole } from '../../model/holes.ts';
import { withHome } from '../../paths/paths.ts';
import { runUnaliased } from '../shell/command.ts';
import { emitFile, noteTest } from '../shell/disk.ts';
import { cwdOf, doubt, type Frame, type Stream } from '../shell/frame.ts';
import { cmdletName } from './cmdlets.ts';

const token =
  /<#[\s\S]*?#>|#.*|`\r?\n|\d?>>?(?:&\d)?|&&|\|\||[;|\n{}()]|(?:@'[\s\S]*?\n'@|@"[\s\S]*?\n"@|'[^']*'|"(?:`.|[^"`])*"|\$\{[^}]*\}|`.|[^\s;|{}()>,'"`&])+/g;

/** Follows plain invocations: words, quotes, variables, pipes and redirects. It knows no expressions or control flow. */
export function runPowerShell(frame: Frame, text: string): void {
  doubt(frame, 'PowerShell is only partly understood, so it cannot be shown to only read.');
  const variables = new Map([
    ...['home', 'env:home', 'env:userprofile'].map((name) => [name, frame.shell.place.home] as const),
    ...['env:temp', 'env:tmp'].map((name) => [name, frame.shell.place.temp] as const),
  ]);
  const variableValue = (name: string): string =>
    name.toLowerCase() === 'pwd'
      ? cwdOf(frame)
      : (variables.get(name.toLowerCase()) ?? hole('inherited', name.replace(/\W/g, '_')));
  let typed: string[] = [];
  let stdin: Stream = frame.stdin;
  for (const word of [...(text.match(token) ?? []), ';']) {
    if (/^(?:<?#|`\r?\n)/.test(word)) continue;
    if (!/^(?:&&|\|\||[;|\n{}()])$/.test(word)) {
      typed.push(word);
      continue;
    }
    const [, name, assigned] = /^\$([\w:]+) ?= ?(.*)/s.exec(typed.join(' ')) ?? [];
    if (name)
      variables.set(
        name.toLowerCase(),
        /^(?:'[^']*'|"[^"]*")$/.test(assigned ?? '') ? unquote(assigned ?? '', variableValue) : hole('computed'),
      );
    const words = name ? typed.slice(typed.findIndex((each) => each.includes('=')) + 1) : typed;
    const output = runStatement({ ...frame, stdin, text: typed.join(' ') }, words, variableValue);
    stdin = word === '|' && output ? { text: output } : frame.stdin;
    typed = [];
  }
}

function runStatement(
  frame: Frame,
  typed: string[],
  variableValue: (name: string) => string,
): Stream['text'] | undefined {
  const words: string[] = [];
  for (const [index, word] of typed.entries()) {
    if (/^\d?>/.test(word)) continue;
    const value = withHome(unquote(word, variableValue), frame.shell.place.home);
    const path = /\s/.test(value) && !/^[A-Z]:|^[\\/.]/i.test(value) ? value : value.replaceAll('\\', '/');
    if (!/^\d?>>?$/.test(typed[index - 1] ?? '')) words.push(path);
    else if (word !== '$null') emitFile(frame, { kind: 'file', access: 'write', path });
  }
  const [name, ...args] = words;
  if (name === undefined) return undefined;
  if (args.length === 0 && /^@?['"]/.test(typed[0] ?? '')) return () => name;
  if (/^test-path$/i.test(name)) noteTest(frame, ['-e', args.at(-1) ?? '']);
  const wholeFolders = new Map(
    args.filter((arg) => /(?:^|\/)\*$/.test(arg)).map((arg) => [arg, arg.slice(0, -1) || '.']),
  );
  return runUnaliased({ ...frame, wholeFolders }, [cmdletName(name), ...args]).output;
}

function unquote(word: string, variableValue: (name: string) => string): string {
  const expand = (text: string): string =>
    text.replace(/`(.)|\$\{([^}]*)\}|\$((?:env:)?\w+)/gi, (whole, escaped, braced, plain) =>
      /^\$(?:true|false)$/i.test(whole) ? whole : (escaped ?? variableValue(braced ?? plain)),
    );
  return word.replace(
    /@'([\s\S]*?)'@|'((?:''|[^'])*)'|@?"((?:`.|[^"`])*)"@?|([^'"]+)/g,
    (_, here, single, double, bare) => here ?? single?.replaceAll("''", "'") ?? expand(double ?? bare),
  );
}
