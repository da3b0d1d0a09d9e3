import { parse } from 'jsonc-parser';
import { limits } from '../../hooks/model/limits.ts';
import { localFiles } from '../site/clone.ts';
import { nodeFiles } from '../site/node-files.ts';
import { receiptFile, type Site } from '../site/site.ts';
import { eventNames, events, guardedTools, type HookEvent, toolMatcher } from './events.ts';
import { type HookGroup, isOurHandler, settingsHooks } from './handlers.ts';
import { type HookEntry, hookEntries, recordOf, type SettingsFile, settingAt } from './settings.ts';

/** Whether Claude Code would run our handlers, judged from its settings alone. */

/** With one of these set, Claude Code runs no hooks. */
export const hooklessModes = ['CLAUDE_CODE_SIMPLE', 'CLAUDE_CODE_SAFE_MODE'];

export const isOn = (value: unknown): boolean => /^(1|true|yes|on)$/i.test(String(value).trim());
export const isOurPlugin = (id: string): boolean => id.startsWith('hookrail@');

/** The names in a matcher that Claude Code reads as a list. It reads any other as a regular expression. */
export function namesIn(matcher: string): string[] | undefined {
  return /^[\w|, -]+$/.test(matcher) ? matcher.split(/[|,]/).map((name) => name.trim()) : undefined;
}

export function matches(matcher: string | undefined, name: string): boolean {
  if (!matcher || matcher === '*') return true;
  try {
    return namesIn(matcher)?.includes(name) ?? new RegExp(matcher).test(name);
  } catch {
    return false;
  }
}

/** What switches off every hook, as a sentence. */
export function hooksSwitchedOff(files: SettingsFile[]): string | undefined {
  const disabled = settingAt(files, 'disableAllHooks');
  if (disabled?.value === true) return `${disabled.path} sets disableAllHooks.`;
  for (const name of hooklessModes) {
    const mode = settingAt(files, 'env', name);
    if (mode && isOn(mode.value)) return `${mode.path} sets env.${name}.`;
  }
  return undefined;
}

/** How an entry is weaker than the group that an install writes. */
function weakness({ matcher, handler }: HookEntry, wanted: HookGroup): string | undefined {
  const names = wanted.matcher === toolMatcher ? guardedTools : wanted.matcher;
  const missed = (names?.match(/\w+/g) ?? ['every agent']).find((name) => !matches(matcher, name));
  if (missed) return `has a matcher that misses ${missed}`;
  const option = ['async', 'asyncRewake', 'if', 'once'].find((key) => handler[key]);
  if (option) return `sets "${option}", so it cannot stop every call`;
  if (wanted.hooks[0]?.onFailure && handler.onFailure !== 'block') return 'lacks "onFailure": "block"';
  if (Number(handler.timeout) <= limits['seconds of judging']) return "times out before the guard's own deadline";
  return undefined;
}

/** The first of the `wanted` handlers that `entries` lack or hold in a weaker form. */
export function gapIn(entries: HookEntry[], wanted: Record<string, HookGroup[]>): string | undefined {
  for (const [event, groups] of Object.entries(wanted)) {
    const ours = entries.filter((entry) => entry.event === event && isOurHandler(entry.handler));
    if (ours.length === 0) return `hookrail's ${event} handler is missing`;
    const weaknesses = groups.map((group) => ours.map((entry) => weakness(entry, group)));
    const [found] = weaknesses.find((list) => list.every(Boolean)) ?? [];
    if (found) return `hookrail's ${event} handler ${found}`;
  }
  return undefined;
}

/** The events that were wired when a receipt was written. One that came later is not missed until an update adds it. */
export function recordedEvents(receipt: string): HookEvent[] {
  const listed = recordOf(recordOf(parse(nodeFiles.read(receipt) ?? '')).settings).events;
  return eventNames.filter((event) => !events[event].isAdded || (Array.isArray(listed) && listed.includes(event)));
}

export function droppedFault({ path, dropped }: SettingsFile): string | undefined {
  return dropped && `Claude Code ignores all of ${path}: ${dropped}.`;
}

/** Why a settings file does not wire the guard in, as a sentence. Entries that fail `isSound` do not count. */
export function faultIn(
  file: SettingsFile,
  site: Site,
  isSound: (entry: HookEntry) => boolean = () => true,
): string | undefined {
  if (file.dropped) return droppedFault(file);
  const local = localFiles(site, nodeFiles);
  const receipt = file.path === local.settings ? local.receipt : receiptFile(site);
  const wanted = settingsHooks(site.scope === 'user' ? 'user' : 'project', recordedEvents(receipt));
  const gap = gapIn(hookEntries(file.value.hooks).filter(isSound), wanted);
  return gap && `In ${file.path}, ${gap}.`;
}
