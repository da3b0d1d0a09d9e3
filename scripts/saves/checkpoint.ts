import { writeFileSync } from 'node:fs';
import { listGaps } from '../../hooks/model/wording.ts';
import { isScratch } from '../../hooks/paths/replaceable.ts';
import { noteFile, runFile } from './clock.ts';
import { reasons } from './gaps.ts';
import { deadlineFor, materialFor } from './material.ts';
import { tidy } from './prune.ts';
import { takeSave } from './save.ts';
import { keepingOf, type Setting } from './setting.ts';
import { type About, makeStore, readJson, type Subject } from './store.ts';

/** What is remembered of one session of Claude Code. */
interface Run {
  started: number;
  /** The last word on what was left out, which is not repeated. */
  said?: string;
  /** The folders that were left out for their many files, and are not counted again. */
  crowds?: string[];
}

/** Projects that share this name only have their files read again. */
const projectFile = (store: string, root: string): string => noteFile(store, 'project', root);

export const runOf = (store: string, session: string | undefined): Run | undefined =>
  session ? noted(runFile(store, session)) : undefined;

export const lastCheckpoint = (store: string, root: string): string | undefined => noted(projectFile(store, root));

/** A note that is lost or half written costs only time. */
function note(file: string, value: unknown): void {
  writeFileSync(file, JSON.stringify(value), { mode: 0o600 });
}

function noted<Value>(file: string): Value | undefined {
  try {
    return readJson(file);
  } catch {
    return undefined;
  }
}

/** Saves the project's unsaved files. Returns what the user should be told. */
export function checkpoint(about: About, setting: Setting): string | undefined {
  const { place, config } = setting;
  const keeping = keepingOf(place, config);
  const { store } = keeping;
  const run = runOf(store, about.session) ?? { started: Date.now() };
  const noteRun = (news: Partial<Run>): void => note(runFile(store, about.session ?? ''), { ...run, ...news });
  makeStore(store);
  // At once, so that the calls beside this one do not find a checkpoint due too.
  noteRun({});
  const targets = isScratch(place.root, place) ? [] : [{ path: place.root, isGuess: true }];
  const deadline = deadlineFor(targets);
  const material = materialFor(targets, setting, deadline, run.crowds);
  const subject: Subject = { kind: 'checkpoint', root: place.root, ...about };
  const earlier = lastCheckpoint(store, place.root);
  const { save, gaps } = takeSave(material, { ...keeping, subject, deadline, earlier });
  if (save) note(projectFile(store, place.root), save.id);
  const leftOut = gaps.length > 0 && `hookrail's checkpoint left out ${listGaps(gaps, place.root)}.`;
  const said = [leftOut, tidy(keeping)].filter(Boolean).join(' ') || undefined;
  if (said === run.said) return undefined;
  noteRun({ said, crowds: gaps.filter(({ why }) => why === reasons.crowd).map(({ path }) => path) });
  return said;
}
