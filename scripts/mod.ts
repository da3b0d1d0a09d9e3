import { resolve } from '../hooks/paths/paths.ts';
import { toolMatcher } from './claude/events.ts';
import { clearance, type Lane, mostCharacters } from './lane/clearance.ts';
import type { AsyncFiles } from './lane/file-view.ts';
import { isIntact } from './lane/intact.ts';
import { guardDirOf, siteFinder } from './lane/site-finder.ts';
import { lookAhead, type MaskApi, maskedDoors, maskedRow, noteTyped, type Row, withheldRow } from './mask/mod.ts';
import { userFrom } from './site/site.ts';

// The fast lane. It can only clear a call: if it is absent, fails or is unsure, the Node guard decides.
// Under managed settings a mod gets no `classic.*` event, so it uses none.

/** The little that we use of Claude Code's mod API. Each call on it is a round trip to another thread. */
interface Api extends Pick<MaskApi, 'process'> {
  fs: Omit<AsyncFiles, 'stat'> & { stat(path: string, options?: { resolve: true }): ReturnType<AsyncFiles['stat']> };
  env: {
    get(name: string): Promise<string | undefined>;
    set(name: string, value: string | undefined): Promise<unknown>;
  };
  session: {
    cwd(): Promise<string>;
    root(): Promise<string>;
    id(): Promise<string>;
    info(): Promise<{ agentType?: string }>;
  };
  agent: { list(): Promise<{ id: string; type: string }[]> };
  plugin: { name: string; root: string };
}

interface ModEvent extends Record<string, unknown> {
  tool: string;
  tool_use_id: string;
  agentId?: string;
}

type Hook<Event = ModEvent> = ($: Api, event: Event, next: (event: Event) => Promise<unknown>) => Promise<unknown>;

interface On {
  (event: string, hook: Hook): unknown;
  (event: 'session.append', matcher: object, hook: Hook<Row>): { catch(hook: Hook<Row>): unknown };
}

interface Session extends Lane {
  id: string;
  mainAgent: string | undefined;
  guardDir: string;
  /** Found out at the first call, so that it does not hold up the start. */
  isIntact?: Promise<boolean>;
  /** As of the last call. */
  cwd: string;
  lastUpkeep: number;
}

/** This often, a call is left to the Node guard, which takes a checkpoint and rotates the log when those are due. */
const upkeepMilliseconds = 60_000;
const pendingMilliseconds = 2000;

const judgedTools = new RegExp(toolMatcher);
const typeOfAgent = new Map<string, string>();
const cleared = new Map<string, { line: string; time: number }>();
let begun: Promise<Session> | undefined;

/** A call such as Agent runs on for long after its hooks have. */
function pending(): string {
  return [...cleared.values()].map(({ line, time }) => (Date.now() - time < pendingMilliseconds ? line : '')).join('');
}

function filesOf($: Api): AsyncFiles {
  return {
    stat: (path) => $.fs.stat(path, { resolve: true }),
    read: (path) => $.fs.read(path),
    list: (path) => $.fs.list(path),
  };
}

async function begin($: Api): Promise<Session> {
  const [home, configDir, temp, projectDir, id, { agentType }] = await Promise.all([
    $.env.get('HOME'),
    $.env.get('CLAUDE_CONFIG_DIR'),
    $.env.get('TMPDIR'),
    $.session.root(),
    $.session.id(),
    $.session.info(),
  ]);
  const [guardDir, files] = [guardDirOf(resolve('/', $.plugin.root)), filesOf($)];
  return {
    id,
    mainAgent: agentType,
    guardDir,
    siteIn: await siteFinder(projectDir, userFrom(home, configDir), guardDir, files),
    projectDir,
    temp,
    files,
    cwd: projectDir,
    lastUpkeep: Date.now(),
  };
}

async function sessionOf($: Api): Promise<Session> {
  try {
    begun ??= begin($);
    return Object.assign(await begun, { files: filesOf($) });
  } catch (error) {
    begun = undefined;
    throw error;
  }
}

async function clear($: Api, { tool, tool_use_id: id, agentId, ...input }: ModEvent): Promise<void> {
  const session = await sessionOf($);
  session.isIntact ??= isIntact(session.guardDir, session.files);
  if (!(await session.isIntact)) return;
  if (agentId && !typeOfAgent.has(agentId))
    for (const each of await $.agent.list()) typeOfAgent.set(each.id, each.type);
  const call = { tool, input, id, session: session.id, agent: agentId ? typeOfAgent.get(agentId) : session.mainAgent };
  const lineIn = (cwd: string): Promise<string | undefined> => clearance({ ...call, cwd }, session);
  const lastCwd = session.cwd;
  const [cwd, likely] = await Promise.all([$.session.cwd(), lineIn(lastCwd).catch(() => undefined)]);
  session.cwd = cwd;
  const line = cwd === lastCwd ? likely : await lineIn(cwd);
  if (!line || line.length + pending().length > mostCharacters) return;
  if (Math.abs(Date.now() - session.lastUpkeep) <= upkeepMilliseconds) cleared.set(id, { line, time: Date.now() });
  else session.lastUpkeep = Date.now();
}

/** The plugin's mod and an install's may both be loaded, and Claude Code wants a variable's name spelled out. */
function publish($: Api): Promise<unknown> {
  const lines = pending() || undefined;
  return $.plugin.name === 'hookrail'
    ? $.env.set('HOOKRAIL_CLEARED_PLUGIN', lines)
    : $.env.set('HOOKRAIL_CLEARED_INSTALL', lines);
}

export function register(on: On): void {
  // After /clear or /resume, the same process goes on under another id.
  on('session.end', (_, event, next) => {
    begun = undefined;
    return next(event);
  });
  on('session.append', { door: maskedDoors }, async ($, row, next) =>
    next(await maskedRow($, row, await sessionOf($).catch(() => undefined))),
  ).catch((_, row, next) => next(withheldRow(row)));
  on('tool.call', async ($, event, next) => {
    noteTyped(event);
    if (judgedTools.test(event.tool)) {
      await clear($, event).catch(() => undefined);
      await publish($).catch(() => undefined);
    }
    lookAhead($);
    return next(event).finally(() => cleared.delete(event.tool_use_id));
  });
}
