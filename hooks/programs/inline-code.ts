import { type FileFact, infra } from '../facts.ts';
import { hasHole } from '../holes.ts';
import { type Command, type Effect, exec, files, script } from './program.ts';

const literal =
  /"""([\s\S]*?)"""|'''([\s\S]*?)'''|"((?:\\.|[^"\\\n])*)"|'((?:\\.|[^'\\\n])*)'|`([^`]*)`|(?:^|(?<=\s))(?:#|\/\/).*/g;
const home = /\b(?:(?:pathlib\.)?Path\.home\(\)|(?:os|require\(§\d+\))\.homedir\(\)|process\.env\.HOME|Dir\.home)/g;
const joins =
  /\b(?:[\w.]*join|[\w.]*resolve|(?:pathlib\.)?Path|[\w.]*expanduser|[\w.]*expand_path|str|text)\((§\d+(?:\s*,\s*§\d+)*)\)|(§\d+\s*[/+]\s*§\d+)|(§\d+)\.(?:expanduser|resolve)\(\)/g;
const call =
  /(?:§(\d+)\.|(?<![\w$.:]))([\w$.:]+)[( ](?=\s*(?:\[\s*(§\d+(?:\s*,\s*§\d+)*)|§(\d+)(?:\s*,\s*(?:mode\s*=\s*)?§(\d+))?)?)/g;
const wipes =
  /\.dropDatabase\(|\.drop_(?:database|all)\(|\bdb\.[\w.]*(?:\(§\d+\))?\.?drop\(\)|\bdb\[§?\w+\]\.drop\(\)|\.(?:deleteMany|delete_many|remove)\(\s*\{\s*\}\s*\)|\.deleteMany\(\)|\.flush(?:all|db)\(|\.objects\.all\(\)\.delete\(\)|\b[A-Z]\w+\.(?:delete|destroy)_all\b|::truncate\(\)/i;

const accesses: [RegExp, FileFact['access'], recursive?: boolean][] = [
  [
    /(?:^|\.)(?:rmtree|rm_rf|rm_r|remove_tree|rimraf|removeSync|emptyDirSync|rmSync|rmdirSync)$|\b(?:fs|promises)\.rm$/,
    'delete',
    true,
  ],
  [/\bos\.remove$|(?:^|\.)unlink(?:Sync)?$|File\.delete$/, 'delete'],
  [
    /(?:^|\.)(?:(?:write|append)(?:Text)?File(?:Sync)?|write_text|write_bytes|file_put_contents|createWriteStream)$|(?:File|Bun)\.write$/,
    'write',
  ],
  [
    /(?:^|\.)(?:open|read(?:Text)?File(?:Sync)?|read_text|read_bytes|file_get_contents|createReadStream|dotenv_values|copy(?:[fF]ile(?:Sync)?|2)?)$|(?:File|IO)\.read(?:lines)?$/,
    'read',
  ],
];

/**
 * One scan for the obvious calls in Python, JavaScript, Ruby, Perl and PHP: files, SQL and commands that are given
 * as literal strings. Strings become `§index` first, so that code inside a string is not taken for code.
 */
export function scanCode(command: Command, code: string): Effect[] {
  if (hasHole(code.slice(0, 3), 'downloaded')) return [infra('run-download')];
  const strings: string[] = [];
  const keep = (text: string): string => `§${strings.push(text) - 1}`;
  const textsIn = (marks: string): string[] =>
    [...marks.matchAll(/\d+/g)].map(([index]) => strings[Number(index)] ?? '');
  let outline = code
    .replace(literal, (_, ...groups) => {
      const text: string | undefined = groups.slice(0, 5).find((group) => group !== undefined);
      return text === undefined ? '' : keep(text.replace(/\\(['"])/g, '$1').replaceAll('\\n', '\n'));
    })
    .replace(/\b[rfb]§/g, '§')
    .replace(home, () => keep('~'));
  for (let round = 0; round < 3; round++) {
    outline = outline.replace(joins, (marks) =>
      keep(textsIn(marks.replace(/^[^§]*/, '')).join(marks.includes('+') ? '' : '/')),
    );
    const names = new Map(
      [...outline.matchAll(/(?<![\w$.])([\w$]+)\s*=\s*(§\d+)\s*(?=[;\n]|$)/g)].map(([, name, mark]) => [name, mark]),
    );
    outline = outline
      .replace(/(?<![\w$.§])[A-Za-z_$][\w$]*(?![\w$]|\s*=[^=])/g, (name) => names.get(name) ?? name)
      .replace(/(?<![\w)])\((§\d+)\)/g, '$1');
  }
  const effects = [...outline.matchAll(call)].flatMap(([, receiver, name = '', list, first, second]): Effect[] => {
    const [subject, mode] = (receiver ? [receiver, first] : [first, second]).map((index) => strings[Number(index)]);
    const method = name.replace(/.*[.:]/, '');
    if (
      /^(?:system|popen|Popen|run|call|check_call|check_output|exec(?:Sync)?|spawn(?:Sync)?|shell_exec)$/.test(
        method,
      ) &&
      list
    )
      return exec(textsIn(list));
    if (subject === undefined) return [];
    if (
      /^\$?(?:exec|query|run|raw|sql|prepare|statement)/.test(method) &&
      /^\s*(?:drop|truncate|delete|update|begin)\b/i.test(subject)
    ) {
      return command.parts.sql().describeSql(subject, undefined, command.parts);
    }
    if (/^(?:system|popen|execSync|exec|shell_exec)$/.test(method) || name.startsWith('subprocess.'))
      return /^\s*[a-z./]/.test(subject) ? [script(subject, { origin: 'inline code' })] : [];
    const [, access, recursive] = accesses.find(([pattern]) => pattern.test(name)) ?? [];
    const path = subject.replace(/^~(?=\/|$)/, () => command.place.home);
    return access
      ? files(method === 'open' && /^[wax>]|\+/.test(mode ?? '') ? 'write' : access, [path], { recursive })
      : [];
  });
  return wipes.test(outline) ? [...effects, infra('drop-database')] : effects;
}
