import type { Call } from '../../hooks/model/call.ts';
import { isRecord } from '../../hooks/model/json.ts';
import { UserError } from '../../hooks/model/user-error.ts';
import { isAbsolute, resolve } from '../../hooks/paths/paths.ts';
import { nodeFiles } from '../../scripts/site/node-files.ts';
import { linesOf } from '../log/entries.ts';

type Entry = Record<string, unknown>;

/** A tool call, with what its transcript says about it. */
export interface PastCall extends Call {
  id: string;
  session: string;
  transcript: string;
  time?: string;
  /** The folder where its session started. */
  start: string;
  /** What the file held before an edit, or null if the edit created it. */
  original?: string | null;
  /** Its output says that a `cd` failed. */
  missedFolder?: boolean;
}

/** What is carried from one transcript to the next. */
export interface Reading {
  /** Where a call ran whose transcript does not say. */
  folder: string;
  damaged: number;
  /** A resumed session repeats its history, and a subagent's calls may be in its parent's transcript too. */
  seen: Set<string>;
  /** By the id of a subagent, or of the call that started it. */
  agentTypes: Map<unknown, string>;
  starts: Map<string, string>;
}

/** A call waits for its result, but not for longer than this many later calls. */
const mostWaiting = 50;

const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
const fieldsOf = (value: unknown): Entry => (isRecord(value) ? value : {});

export function startReading(folder: string): Reading {
  return { folder, damaged: 0, seen: new Set(), agentTypes: new Map(), starts: new Map() };
}

function parseEntry(line: string): Entry | undefined {
  try {
    const entry: unknown = JSON.parse(line.trimStart());
    return isRecord(entry) ? entry : undefined;
  } catch {
    return undefined;
  }
}

async function* entriesIn(transcript: string, reading: Reading): AsyncGenerator<Entry[]> {
  let [whole, damaged, isWide] = [0, 0, false];
  for await (const batch of linesOf(transcript, false)) {
    const lines = batch.filter((line) => line.trim());
    const entries = lines.map(parseEntry).filter((entry) => entry !== undefined);
    whole += entries.length;
    damaged += lines.length - entries.length;
    isWide ||= whole === 0 && lines.some((line) => line.includes('{\0"\0'));
    yield entries;
  }
  if (isWide && whole === 0) throw new UserError(`${transcript} is UTF-16 text. Save it as UTF-8.`);
  reading.damaged += damaged;
}

/** A progress record wraps a message of a subagent. */
function unwrapped(entry: Entry): Entry {
  const data = fieldsOf(entry.data);
  return isRecord(data.message) ? { ...entry, agentId: data.agentId, ...data.message } : entry;
}

function blocksOf(entry: Entry): Entry[] {
  const { content } = fieldsOf(entry.message);
  return Array.isArray(content) ? content.filter(isRecord) : [];
}

/** Claude Code refuses a malformed call, or an edit that does not apply, before any hook sees it. */
function wasRefused({ tool }: PastCall, result: Entry): boolean {
  const error = /^<tool_use_error>(.*)/.exec(textOf(result.content) ?? '')?.[1];
  return error !== undefined && (error.startsWith('InputValidationError') || /(?:Edit|Write)$/.test(tool));
}

/** The calls of one transcript that no earlier one held, in order. */
export async function* callsIn(transcript: string, reading: Reading): AsyncGenerator<PastCall> {
  const { seen, agentTypes, starts } = reading;
  const about = parseEntry(nodeFiles.read(transcript.replace(/(?:\.jsonl)?$/, '.meta.json')) ?? '');
  const waiting = new Map<unknown, PastCall>();
  const answered = new Set<unknown>();
  let cwd = reading.folder;
  let ownAgent = textOf(about?.agentType);

  function takeCall({ id, name: tool, input }: Entry, entry: Entry, session: string): void {
    if (typeof id !== 'string' || typeof tool !== 'string' || !isRecord(input) || seen.has(id)) return;
    seen.add(id);
    if (typeof input.subagent_type === 'string') agentTypes.set(id, input.subagent_type);
    const agent = about || !entry.agentId ? ownAgent : agentTypes.get(entry.parentToolUseID ?? entry.agentId);
    const [time, start] = [textOf(entry.timestamp), starts.get(session) ?? cwd];
    waiting.set(id, { id, tool, input, cwd, agent, session, transcript, time, start });
  }

  function takeResult(result: Entry, entry: Entry): void {
    const { agentId, originalFile, type } = fieldsOf(entry.toolUseResult);
    const [id, call] = [result.tool_use_id, waiting.get(result.tool_use_id)];
    const agent = agentTypes.get(id);
    if (agentId && agent) agentTypes.set(agentId, agent);
    if (!call) return;
    call.original = type === 'create' ? null : textOf(originalFile);
    call.missedFolder = call.tool === 'Bash' && /\bcd:.*no such file/i.test(textOf(result.content) ?? '');
    if (wasRefused(call, result)) waiting.delete(id);
    else answered.add(id);
  }

  for await (const entries of entriesIn(transcript, reading)) {
    for (const entry of entries.map(unwrapped)) {
      const session = textOf(entry.sessionId) ?? transcript;
      // `claude --agent NAME` runs the main thread as that agent.
      ownAgent = textOf(entry.agentSetting) ?? ownAgent;
      if (typeof entry.cwd === 'string' && isAbsolute(entry.cwd)) {
        cwd = resolve('/', entry.cwd);
        if (!starts.has(session)) starts.set(session, cwd);
      }
      for (const block of blocksOf(entry)) {
        if (block.type === 'tool_use') takeCall(block, entry, session);
        if (block.type === 'tool_result') takeResult(block, entry);
      }
    }
    for (const [id, call] of waiting) {
      if (!answered.delete(id) && waiting.size <= mostWaiting) break;
      waiting.delete(id);
      yield call;
    }
  }
  yield* waiting.values();
}
