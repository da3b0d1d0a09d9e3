import type { Files } from '../hooks/model/host.ts';
import { clearance } from './lane/clearance.ts';
import type { AsyncFiles } from './lane/file-view.ts';
import { siteFinder } from './lane/site-finder.ts';
import { type Site, userFrom, userSite } from './site/site.ts';

// The plugin's fast lane. It can only clear a call: if it is absent, fails or is unsure, the Node guard decides.

/** The little that we use of Claude Code's mod API. Each call on it is a round trip to another thread. */
interface Api {
  fs: Omit<AsyncFiles, 'stat'> & { stat(path: string, options: { resolve: true }): ReturnType<AsyncFiles['stat']> };
  env: {
    get(name: string): Promise<string | undefined>;
    set(name: string, value: string | undefined): Promise<unknown>;
  };
  session: { cwd(): Promise<string>; root(): Promise<string>; id(): Promise<string> };
  agent: { list(): Promise<{ id: string; type: string }[]> };
  plugin: { root: string };
}

interface ModEvent extends Record<string, unknown> {
  tool: string;
  tool_use_id: string;
  agentId?: string;
  agent_type?: string;
}

type Hook = ($: Api, event: ModEvent, next: (event: ModEvent) => Promise<unknown>) => Promise<unknown>;

interface On {
  (event: string, hook: Hook): unknown;
  (event: string, matcher: object, hook: Hook): unknown;
}

interface Session {
  id: string;
  siteIn(view: Files): Site;
  projectDir: string;
  temp: string | undefined;
  /** As of the last call. */
  cwd: string;
  lastUpkeep: number;
}

/** Above this, the stub reads the payload with `cat`. */
const bigInput = 2000;
/** The environment has a size limit, past which no hook could start. */
const mostClearances = 20;
/** This often, a call is left to the Node guard, which takes a checkpoint and rotates the log when those are due. */
const upkeepMilliseconds = 60_000;

const agentOfCall = new Map<string, string>();
const typeOfAgent = new Map<string, string>();
const cleared = new Map<string, { line: string; isBig: boolean }>();
let session: Session | undefined;
let mainAgent: string | undefined;

function filesOf($: Api): AsyncFiles {
  return {
    stat: (path) => $.fs.stat(path, { resolve: true }),
    read: (path) => $.fs.read(path),
    list: (path) => $.fs.list(path),
  };
}

async function begin($: Api): Promise<Session> {
  const user = userFrom(await $.env.get('HOME'), await $.env.get('CLAUDE_CONFIG_DIR'));
  const projectDir = await $.session.root();
  const siteIn = await siteFinder(projectDir, user, $.plugin.root, filesOf($));
  await $.env.set('HOOKRAIL_LOG', userSite(projectDir, user).logFile);
  const temp = await $.env.get('TMPDIR');
  return { id: await $.session.id(), siteIn, projectDir, temp, cwd: projectDir, lastUpkeep: Date.now() };
}

async function clear($: Api, { tool, tool_use_id: id, ...input }: ModEvent): Promise<void> {
  session ??= await begin($);
  const { siteIn, projectDir, temp, cwd: lastCwd } = session;
  const agentId = agentOfCall.get(id);
  if (agentId && !typeOfAgent.has(agentId))
    for (const each of await $.agent.list()) typeOfAgent.set(each.id, each.type);
  const call = { tool, input, id, session: session.id, agent: agentId ? typeOfAgent.get(agentId) : mainAgent };
  const files = filesOf($);
  const lineIn = (cwd: string): Promise<string | undefined> =>
    clearance({ ...call, cwd }, siteIn, projectDir, temp, files);
  const [cwd, likely] = await Promise.all([$.session.cwd(), lineIn(lastCwd).catch(() => undefined)]);
  session.cwd = cwd;
  const line = cwd === lastCwd ? likely : await lineIn(cwd);
  if (!line || cleared.size >= mostClearances) return;
  if (Math.abs(Date.now() - session.lastUpkeep) > upkeepMilliseconds) {
    session.lastUpkeep = Date.now();
    return;
  }
  cleared.set(id, { line, isBig: Object.values(input).some((value) => String(value).length > bigInput) });
}

export function register(on: On): void {
  on('classic.SessionStart', (_, event, next) => {
    [session, mainAgent] = [undefined, event.agent_type];
    return next(event);
  });
  // Only this event names a subagent, and only the next has the input as hooks get it, after other mods' changes.
  on('tool.call', { agentId: /./ }, (_, event, next) => {
    agentOfCall.set(event.tool_use_id, event.agentId ?? '');
    return next(event).finally(() => agentOfCall.delete(event.tool_use_id));
  });
  on('classic.PreToolUse', async ($, event, next) => {
    await clear($, event).catch(() => undefined);
    const entries = [...cleared.values()];
    const size = entries.some(({ isBig }) => isBig) ? 'big' : 'small';
    const lines = cleared.size > 0 ? size + entries.map(({ line }) => line).join('') : undefined;
    await $.env.set('HOOKRAIL_CLEARED', lines).catch(() => undefined);
    return next(event).finally(() => cleared.delete(event.tool_use_id));
  });
}
