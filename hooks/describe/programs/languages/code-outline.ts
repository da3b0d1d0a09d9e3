import { hole } from '../../../model/holes.ts';

const literal =
  /"""([\s\S]*?)"""|'''([\s\S]*?)'''|"((?:\\.|[^"\\\n])*)"|'((?:\\.|[^'\\\n])*)'|`([^`]*)`|(?:^|(?<=\s))(?:#|\/\/).*/g;
const home = /\b(?:(?:pathlib\.)?Path\.home\(\)|(?:os|require\(§\d+\))\.homedir\(\)|process\.env\.HOME|Dir\.home)/g;
const here = /\b(?:process\.cwd|os\.getcwd|(?:pathlib\.)?Path\.cwd)\(\)/g;
/** Python joins strings that stand side by side, as the lines of a long query do. */
const adjacent = /(?<=\(\s{0,80})§\d+(?:\s+§\d+)+/g;
const joins =
  /\b(?:[\w.]*join|[\w.]*resolve|(?:pathlib\.)?Path|[\w.]*expanduser|[\w.]*expand_path|str|text)\((§\d+(?:\s*,\s*§\d+)*)\)|(§\d+\s*[/+]\s*§\d+)|(§\d+)\.(?:expanduser|resolve)\(\)/g;
const nameOrAssignment = /(?<![\w$.§])([A-Za-z_$][\w$]*)(\s*=(?!=)\s*(?:(§\d+)(?=[ \t]*(?:[;\n]|$)))?)?/g;

/** Puts each variable's string where the variable is used, as of its latest assignment. */
function inlineVariables(code: string): string {
  const values = new Map<string, string | undefined>();
  // A function may use a variable that is only set further down.
  for (const [, name = '', , mark] of code.matchAll(nameOrAssignment))
    if (mark && !values.has(name)) values.set(name, mark);
  return code.replace(nameOrAssignment, (whole, name, assigns, mark, at) => {
    if (!assigns) return values.get(name) ?? name;
    const isKeywordArgument = /[(,]\s*$/.test(code.slice(Math.max(0, at - 40), at));
    if (mark || !isKeywordArgument) values.set(name, mark);
    return whole;
  });
}

/**
 * Code with each string replaced by a mark, `§index`, so that code inside a string is not taken for code. Strings that
 * are joined or held in variables become one mark where they are used.
 */
export function outlineOf(code: string): { outline: string; textsIn(marks: string): string[] } {
  const strings: string[] = [];
  const keep = (text: string): string => `§${strings.push(text) - 1}`;
  const textsIn = (marks: string): string[] =>
    [...marks.matchAll(/§(\d+)/g)].map(([, index]) => strings[Number(index)] ?? '');
  let outline = code
    .replace(literal, (_, ...groups) => {
      const text: string | undefined = groups.slice(0, 5).find((group) => group !== undefined);
      return text === undefined ? '' : keep(text.replace(/\\(['"])/g, '$1').replaceAll('\\n', '\n'));
    })
    .replace(/\b[rfb]§/g, '§')
    // A regular expression's exec runs nothing.
    .replace(/\/[gimsuy]*\.exec\b/g, '/.match')
    .replace(adjacent, (marks) => keep(textsIn(marks).join('')))
    .replace(home, () => keep('~'))
    .replace(/\brequire\(§\d+\)\.(?=join|resolve)/g, '')
    .replace(here, () => keep('.'))
    .replace(/\bsys\.executable\b/g, () => keep('python'));
  for (let round = 0; round < 3; round++) {
    outline = outline.replace(joins, (marks) => keep(textsIn(marks).join(marks.includes('+') ? '' : '/')));
    outline = inlineVariables(outline).replace(/(?<![\w)])\((§\d+)\)/g, '$1');
  }
  // `'/tmp/' + name` and `Path('/tmp') / name` are something in the folder, not the folder.
  outline = outline.replace(/(§\d+)\s*([/+])/g, (whole, mark, operator) => {
    const start = textsIn(mark).join('') + (operator === '/' ? '/' : '');
    return start.endsWith('/') ? keep(start + hole('token')) + operator : whole;
  });
  return { outline, textsIn };
}
