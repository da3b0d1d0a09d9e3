import type { Host, Place } from '../../hooks/model/host.ts';
import { hookrailCommand } from '../../hooks/model/own-command.ts';
import type { Gap, Target } from '../../hooks/model/saves.ts';
import type { Verdict } from '../../hooks/model/verdict.ts';
import { counted, listGaps, listPaths } from '../../hooks/model/wording.ts';
import { ancestors } from '../../hooks/paths/paths.ts';
import { printable } from '../../hooks/report/redact.ts';
import { lastCheckpoint, runOf } from './checkpoint.ts';
import { type Found, withoutFolders } from './found.ts';
import { reasons } from './gaps.ts';
import { journalsOf } from './journals.ts';
import { deadlineFor, materialFor } from './material.ts';
import { nameOf } from './names.ts';
import { coveredBy, startOf } from './patterns.ts';
import { tidy } from './prune.ts';
import { type Outcome, takeSave } from './save.ts';
import { keepingOf, type Setting } from './setting.ts';
import { stagedVersions } from './staged.ts';
import type { About, Save, Subject } from './store.ts';

interface CallSave {
  save?: Save;
  gaps: Gap[];
  /** For the user, if the call then passes. */
  notice?: string;
}

type JudgeWith = (gapsIn: Host['gapsIn']) => Verdict;

const pathsOf = (items: { path: string }[]): string[] => items.map(({ path }) => path);
const howToRestore = ({ id }: Save, place: Place): string => `To restore: ${hookrailCommand(place)} undo ${id}`;

/**
 * Saves what a verdict calls for, and returns the verdict as it then stands. Whether a gap stops the call is for the
 * judge to say.
 */
export function saveFirst(
  verdict: Verdict,
  about: About,
  setting: Setting,
  judgeWith: JudgeWith,
): { verdict: Verdict; notice?: string } {
  const { save, gaps, notice } = saveTargets(verdict.save ?? [], about, setting);
  const warning = tidy(keepingOf(setting.place, setting.config));
  const final = { ...(gaps.length > 0 ? judgeWith(gapsByTarget(gaps)) : verdict), saved: save?.id };
  if (final.decision === 'deny') return { verdict: final, notice: warning };
  if (final.decision === 'pass' || final.decision === 'allow')
    return { verdict: final, notice: [notice, warning].filter(Boolean).join(' ') || undefined };
  const isUnsaid = gaps.length > 0 && final.rule !== 'files/unsaved';
  const lines = [
    final.reason,
    isUnsaid && printable(`Not saved: ${listGaps(gaps, setting.place.root)}.`),
    save && `Saved first: ${counted(save.files, 'file')}. ${howToRestore(save, setting.place)}`,
  ];
  return { verdict: { ...final, reason: lines.filter(Boolean).join('\n') }, notice: warning };
}

/** What would be saved, and the verdict if nothing went wrong in copying it. It writes nothing. */
export function previewSave(
  verdict: Verdict,
  setting: Setting,
  judgeWith: JudgeWith,
): { verdict: Verdict; files: string[] } {
  const targets = verdict.save ?? [];
  const { found, gaps } = materialFor(targets, setting, deadlineFor(targets));
  const files = pathsOf(withoutFolders(found)).sort();
  return { verdict: gaps.length > 0 ? judgeWith(gapsByTarget(gaps)) : verdict, files };
}

function saveTargets(targets: Target[], about: About, setting: Setting): CallSave {
  const { place, config } = setting;
  const isPrecaution = targets.every(({ isGuess }) => isGuess);
  const deadline = deadlineFor(targets);
  const keeping = keepingOf(place, config);
  const subject: Subject = { kind: isPrecaution ? 'checkpoint' : 'call', root: place.root, ...about };
  const run = runOf(keeping.store, about.session);
  const material = materialFor(targets, setting, deadline, run?.crowds);
  const request = { ...keeping, subject, deadline, earlier: lastCheckpoint(keeping.store, place.root) };
  const outcome = takeSave(material, request);
  // A save holds one version of a file, so the staged ones get their own.
  const given = stagedVersions(pathsOf(targets.filter(({ unstages }) => unstages)), deadline);
  const command = `${about.command} (staged versions)`;
  const staged = takeSave({ found: [], gaps: [] }, { ...request, given, subject: { ...subject, command } });
  const started = run?.started ?? Date.now();
  const isRemoved = coveredBy(pathsOf(targets.filter(({ removes, isGuess }) => removes && !isGuess)));
  const older = material.found.filter((each) => isWorkFrom(each, started) && isRemoved(each.path));
  return {
    save: outcome.save ?? staged.save,
    gaps: [...outcome.gaps, ...staged.gaps],
    notice: outcome.isNew ? noticeOf(outcome, pathsOf(older), place) : undefined,
  };
}

function isWorkFrom({ path, kind, born }: Found, before: number): boolean {
  return kind !== 'folder' && nameOf(path) !== '.git' && born < before;
}

function noticeOf({ save, gaps }: Outcome, older: string[], place: Place): string | undefined {
  const { root } = place;
  const lost = new Set(pathsOf(gaps));
  const kept = older.filter((path) => !lost.has(path));
  const saved = `hookrail saved ${counted(kept.length, 'older file')} before this deletion: ${listPaths(kept, root)}.`;
  const sentences = [
    ...(save && kept.length > 0 ? [saved, howToRestore(save, place)] : []),
    ...(gaps.length > 0 ? [`hookrail could not first save ${listGaps(gaps, root)}.`] : []),
  ];
  return sentences.join(' ') || undefined;
}

const unsearched = [reasons.time, reasons.crowd, reasons.count];

/** The gaps in a target. A folder that was not searched may hold any pattern's files. */
function gapsByTarget(gaps: Gap[]): (target: Target) => Gap[] {
  const below = new Map<string, Gap[]>();
  for (const gap of gaps)
    for (const folder of ancestors(gap.path)) below.get(folder)?.push(gap) ?? below.set(folder, [gap]);
  return ({ path }) => {
    const start = startOf(path);
    const covers = coveredBy([path, ...journalsOf(path)]);
    const candidates = [start, ...journalsOf(path)].flatMap((each) => below.get(each) ?? []);
    return candidates.filter((gap) => covers(gap.path) || unsearched.includes(gap.why));
  };
}
