import { type Call, malformed, optionalText, requiredText } from '../model/call.ts';
import type { Engine } from '../model/engines.ts';
import { type Fact, unknown } from '../model/facts.ts';
import { type FileFact, file } from '../model/file-facts.ts';
import { found, isKnown } from '../model/holes.ts';
import type { Surroundings } from '../model/host.ts';
import { checkLimit } from '../model/limits.ts';
import { isListed } from '../model/word-list.ts';
import { locate } from '../paths/locate.ts';
import { withHome } from '../paths/paths.ts';
import { contentAfter, editTools } from './edits.ts';
import { describeMcp } from './mcp.ts';
import { sessionTools } from './session-tools.ts';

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
  const pathField = Object.hasOwn(pathFields, tool) ? pathFields[tool] : undefined;
  if (pathField) {
    const [field, access] = pathField;
    const content = (before: string | undefined): string | undefined => contentAfter(call, before);
    return [place(file(access, requiredText(input, field), editTools.includes(tool) ? { content } : undefined))];
  }
  if (tool === 'Grep') {
    const shows = input.output_mode === 'content' ? undefined : 'nothing';
    return searchedPaths(call, around).map((path) => place({ kind: 'file', access: 'read', path, shows }));
  }
  if (tool === 'Glob') return [place(file('list', optionalText(input, 'path') ?? '.'))];
  if (isListed(tool, sessionTools)) return [];
  if (shellTools.includes(tool) && !(tool === 'Monitor' && input.ws && input.command === undefined)) {
    const command = requiredText(input, 'command');
    checkLimit('command bytes', command.length);
    if (!isKnown(command)) throw malformed('command');
    const shell = around.host.parts.shell();
    return (tool === 'PowerShell' ? shell.describePowerShell : shell.describeShell)(command, call.cwd, around);
  }
  if (tool === 'Agent' || tool === 'Task') {
    const type = optionalText(input, 'subagent_type') ?? 'general-purpose';
    return [{ kind: 'agent', type, name: optionalText(input, 'name') || undefined, source: `${tool} ${type}` }];
  }
  const facts = tool.startsWith('mcp__')
    ? describeMcp(call, around, engine)
    : [unknown(`${tool} is not known to only read.`)];
  // What came through the shell has its source, and is placed already.
  return facts.map((fact) => (fact.kind === 'file' && !fact.source ? place(fact) : { source: tool, ...fact }));
}

function searchedPaths({ input }: Call, { host }: Surroundings): string[] {
  const folder = optionalText(input, 'path') || '.';
  const glob = optionalText(input, 'glob') ?? '';
  const patterns = (glob.includes('{') ? host.parts.glob().expandBraces(glob) : [glob])
    .flatMap((pattern) => pattern.split(/[\s,]+/))
    .filter((pattern) => pattern && !pattern.startsWith('!'));
  return [folder, ...patterns.map((pattern) => `${folder}/${found}/${pattern}`)];
}
