import { type Call, malformed, optionalText, requiredText } from '../model/call.ts';
import { type Engine, engines } from '../model/engines.ts';
import { type Fact, unknown } from '../model/facts.ts';
import { type FileFact, file } from '../model/file-facts.ts';
import { found, isKnown } from '../model/holes.ts';
import type { Surroundings } from '../model/host.ts';
import { checkLimit } from '../model/limits.ts';
import { database } from '../model/sql-facts.ts';
import { locate } from '../paths/locate.ts';
import { withHome } from '../paths/paths.ts';

export const shellTools = ['Bash', 'Monitor', 'PowerShell'];

export const pathFields: Record<string, [field: string, access: FileFact['access']]> = {
  Read: ['file_path', 'read'],
  Edit: ['file_path', 'write'],
  MultiEdit: ['file_path', 'write'],
  Write: ['file_path', 'write'],
  NotebookEdit: ['notebook_path', 'write'],
};

/** What a tool call would do. `engine` is the analyst's, for SQL whose dialect nothing else gives away. */
export function describeCall(call: Call, around: Surroundings, engine?: Engine): Fact[] {
  const { tool, input } = call;
  const place = (fact: FileFact): FileFact => ({
    ...locate({ ...fact, path: withHome(fact.path, around.place.home) }, call.cwd, around.host),
    source: `${tool} ${fact.path}`,
  });
  const pathField = pathFields[tool];
  if (pathField) return [place(file(pathField[1], requiredText(input, pathField[0])))];
  if (tool === 'Grep') return searchedPaths(call, around).map((path) => place(file('read', path)));
  if (tool === 'Glob') return [place(file('list', optionalText(input, 'path') ?? '.'))];
  if (shellTools.includes(tool) && !(tool === 'Monitor' && input.ws && input.command === undefined)) {
    const command = requiredText(input, 'command');
    checkLimit('command bytes', command.length);
    if (!isKnown(command)) throw malformed('command');
    const shell = around.host.parts.shell();
    return (tool === 'PowerShell' ? shell.describePowerShell : shell.describeShell)(command, call.cwd, around);
  }
  if (tool === 'Agent' || tool === 'Task') {
    const type = optionalText(input, 'subagent_type') ?? '';
    return [{ kind: 'agent', type, name: optionalText(input, 'name') || undefined, source: `${tool} ${type}` }];
  }
  const facts = tool.startsWith('mcp__')
    ? describeMcp(call, around, engine)
    : [unknown(`${tool} is not known to only read.`)];
  return facts.map((fact) => (fact.kind === 'file' ? place(fact) : { ...fact, source: tool }));
}

function searchedPaths({ input }: Call, { host }: Surroundings): string[] {
  const folder = optionalText(input, 'path') || '.';
  const glob = optionalText(input, 'glob') ?? '';
  const patterns = (glob.includes('{') ? host.parts.glob().expandBraces(glob) : [glob])
    .flatMap((pattern) => pattern.split(/[\s,]+/))
    .filter((pattern) => pattern && !pattern.startsWith('!'));
  return [folder, ...patterns.map((pattern) => `${folder}/${found}/${pattern}`)];
}

const sqlField = /^(?:sql|sql_?(?:query|statements?|text)|statements?|query|queries)$/i;
const databaseTool = /sql|postgres|maria|duck|database|supabase|neon|turso|snowflake|bigquery|_(?:pg|db|d1)|db_/i;
const dialectHints: Record<Engine, RegExp> = {
  postgres: /postgres|supabase|neon|_pg/i,
  mysql: /mysql|maria|planetscale/i,
  sqlite: /sqlite|libsql|turso|_d1/i,
  duckdb: /duck/i,
};

function describeMcp({ tool, input }: Call, { host }: Surroundings, engine: Engine | undefined): Fact[] {
  const action = tool.slice(tool.lastIndexOf('__') + 2);
  // A search tool's "query" is prose, which may well begin with "drop table".
  const takesSql = /query|exec|run/i.test(action) || databaseTool.test(tool);
  const isSearch = /search|docs/i.test(action);
  const fields = fieldsOf(input, 0);
  const texts = fields
    .filter(([key]) => sqlField.test(key) && (/sql/i.test(key) || (takesSql && !isSearch)))
    .map(([, text]) => text);
  const dialect = engines.find((name) => dialectHints[name].test(tool)) ?? engine;
  const facts = texts.flatMap((text) => host.parts.sql().describeSql(text, dialect, host.parts));
  if (/filesystem/i.test(tool)) {
    const access = /^(?:write|edit|move)/.test(action) ? 'write' : action.startsWith('read') ? 'read' : 'list';
    facts.push(
      ...fields.filter(([key]) => /^(?:paths?|source|destination)$/.test(key)).map(([, path]) => file(access, path)),
    );
  }
  if (/(?:migrate|db|database)[-_]reset|reset[-_](?:db|database)/i.test(action)) facts.push(database('reset'));
  const onlyLooks = /^(?:list|describe|get|show|search|read)(?![a-z])/.test(action) && !/(?:_or_|_and_)/.test(action);
  const changes = /migrat|create|insert|write|delete|update|drop|export/i.test(action);
  return (texts.length > 0 && !changes) || onlyLooks
    ? facts
    : [...facts, unknown(`${tool} is not known to only read.`)];
}

function fieldsOf(value: unknown, depth: number, key = ''): [key: string, text: string][] {
  checkLimit('levels of nesting', depth);
  if (typeof value === 'string') return [[key, value]];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([name, item]) => fieldsOf(item, depth + 1, Array.isArray(value) ? key : name));
}
