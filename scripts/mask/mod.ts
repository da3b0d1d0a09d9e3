import type { SecretScope } from '../../hooks/model/secrets.ts';
import { resolve } from '../../hooks/paths/paths.ts';
import { formatHits } from '../../hooks/report/mask/formats.ts';
import { findIn, textIn } from '../../hooks/report/mask/masker.ts';
import { looksRandom } from '../../hooks/report/mask/randomness.ts';
import { newBudget } from '../lane/budget.ts';
import type { Lane } from '../lane/clearance.ts';
import { withFileView } from '../lane/file-view.ts';
import { loadConfig } from '../site/policy.ts';
import { userFrom } from '../site/site.ts';
import { committedIn, searchFor, searchMilliseconds } from './committed.ts';
import { liftedNames, watchlistOf } from './entries.ts';
import { mentionedIn } from './folders.ts';
import { shareWithLane } from './lane.ts';
import { newWatch, refresh, survey, type Watch, type WatchedFiles, watchlistIn } from './watch.ts';

// Masks each row before the conversation keeps it. Unlike a command hook, this also sees failures and Monitor's events.

export interface MaskApi {
  fs: WatchedFiles;
  env: {
    get(name: string): Promise<string | undefined>;
    set(name: string, value: string | undefined): Promise<unknown>;
  };
  session: { cwd(): Promise<string>; id(): Promise<string>; root(): Promise<string> };
  process: {
    run(argv: string[], init: { cwd?: string; stdin?: string; timeoutMs: number }): Promise<{ stdout: string }>;
  };
}

export interface Row {
  door: string;
  origin: { kind: string };
  agentId?: string;
  message: { content: { type: string; content?: unknown }[] };
}

export const maskedDoors = ['prompt', 'command', 'tool-result', 'tool-message', 'delivery', 'queue', 'attachment'];

let watching: Promise<Watch> | undefined;
/** The tokens that the user or the model wrote. They are in the conversation already. */
const said = new Set<string>();
/** What was typed since the last output, which may name a dotenv file. */
let typed = '';
/** The look at the secret files that began with the last call. */
let lookAtCall: Promise<void> | undefined;

function filesOf($: MaskApi): WatchedFiles {
  return { stat: (path) => $.fs.stat(path), read: (path) => $.fs.read(path), list: (path) => $.fs.list(path) };
}

/** Where the project or its config cannot be made out, the session's folder stands in for it, and all is masked. */
async function scopeNow($: MaskApi, lane: Lane | undefined): Promise<SecretScope> {
  const scope =
    lane &&
    withFileView(lane.files, newBudget(), (view): SecretScope => {
      const site = lane.siteIn(view);
      return { place: site, config: loadConfig(site, view) };
    });
  const known = await scope?.catch(() => undefined);
  if (known) return known;
  const [root, home, configDir] = await Promise.all([
    $.session.root(),
    $.env.get('HOME'),
    $.env.get('CLAUDE_CONFIG_DIR'),
  ]);
  return { place: { root: resolve('/', root), ...userFrom(home, configDir) }, config: {} };
}

export function noteTyped(input: unknown): void {
  const text = textIn(input);
  for (const { value } of formatHits(text)) said.add(value);
  if (text.includes('.env')) typed += `\n${text}`;
}

/** A mod can only ask for a variable whose name it spells out. */
async function environmentOf($: MaskApi): Promise<Record<string, string>> {
  const { stdout } = await $.process.run(['node', '-p', 'JSON.stringify(process.env)'], { timeoutMs: 8000 });
  return JSON.parse(stdout.split('\n').find((line) => line.startsWith('{"')) ?? '');
}

async function surveyed($: MaskApi, lane: Lane | undefined, earlier: Promise<Watch> | undefined): Promise<Watch> {
  const [{ place, config }, cwd, id] = await Promise.all([scopeNow($, lane), $.session.cwd(), $.session.id()]);
  const watch = Object.assign((await earlier?.catch(() => undefined)) ?? newWatch(place), { place });
  [watch.environment] = await Promise.all([environmentOf($), survey(watch, cwd, filesOf($))]);
  watch.watchlist = undefined;
  shareWithLane(watchlistIn(watch));
  // Another install may have a stricter config, so the command hooks only stand down if this one lifts nothing.
  const masksAll = config.mask !== false && liftedNames(config).length === 0;
  await $.env.set('HOOKRAIL_MASKING', masksAll ? id : undefined);
  return watch;
}

function resurvey($: MaskApi, lane: Lane | undefined): Promise<Watch> {
  const attempt = surveyed($, lane, watching);
  watching = attempt;
  attempt.catch(() => {
    if (watching === attempt) watching = undefined;
  });
  return attempt;
}

/** Looks for a changed secret file while a call runs, so that its output need not wait for that. */
export function lookAhead($: MaskApi): void {
  lookAtCall = watching?.then((watch) => refresh(watch, [watch.place.root, ...watch.texts.keys()], filesOf($)));
  lookAtCall?.catch(() => undefined);
}

/** Each look is a round trip, so a call's output only gets one of its own if it may hold a secret that is new. */
async function watchFor($: MaskApi, door: string, text: string, lane: Lane | undefined): Promise<Watch> {
  const watch = await (watching ?? resurvey($, lane));
  const context = `${typed}\n${text}`;
  typed = '';
  const mentioned = context.includes('.env') ? mentionedIn(context, await $.session.cwd(), watch.place) : [];
  const hasNoise = (text.match(/[\w+-]{12,}/g) ?? []).some(looksRandom);
  const folders = hasNoise ? watch.folders : [watch.place.root];
  const isRoutine = door === 'tool-result' && !hasNoise && mentioned.length === 0;
  await ((isRoutine && lookAtCall) || refresh(watch, [...folders, ...watch.texts.keys(), ...mentioned], filesOf($)));
  shareWithLane(watchlistIn(watch));
  return watch;
}

async function committedAmong($: MaskApi, values: string[], { place }: SecretScope): Promise<Set<string>> {
  const { args, stdin } = searchFor(values);
  const search = $.process.run(['git', ...args], { cwd: place.root, stdin, timeoutMs: searchMilliseconds });
  return committedIn((await search.catch(() => undefined))?.stdout ?? '', place);
}

const isFromUser = ({ door, origin }: Row): boolean =>
  door === 'prompt' ? origin.kind !== 'task-notification' : /^(?:composer|bridge|sdk)$/.test(origin.kind);

export async function maskedRow<Given extends Row>($: MaskApi, row: Given, lane: Lane | undefined): Promise<Given> {
  const { content } = row.message;
  if (isFromUser(row)) {
    noteTyped(content);
    // Not waited for: the first output will wait.
    if (!row.agentId) void resurvey($, lane);
    return row;
  }
  if (content.length === 0) return row;
  const watch = await watchFor($, row.door, textIn(content.map((block) => ({ ...block, tool_use_id: '' }))), lane);
  if (findIn(content, watchlistIn(watch)).values.length === 0) return row;
  const scope = await scopeNow($, lane);
  if (scope.config.mask === false) return row;
  const { known, open } = watchlistOf(watch.texts, watch.environment, scope.config);
  const findings = findIn(content, { known, open: [open, ...said].join('\n') });
  const committed = findings.values.length > 0 ? await committedAmong($, findings.values, scope) : new Set();
  return { ...row, message: { ...row.message, content: findings.masked((value) => committed.has(value)) ?? content } };
}

/** For a row that could not be masked. */
export function withheldRow<Given extends Row>(row: Given): Given {
  const text =
    'hookrail could not check this output for secrets, so it is withheld. If that happens again, tell the user.';
  const content = row.message.content.map((block) =>
    block.type === 'tool_result' ? { ...block, content: text } : { type: 'text', text },
  );
  return isFromUser(row) ? row : { ...row, message: { ...row.message, content } };
}
