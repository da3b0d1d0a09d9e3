import type { Place } from '../../hooks/model/host.ts';
import type { Target } from '../../hooks/model/saves.ts';
import { isInside } from '../../hooks/paths/paths.ts';
import { stateDir } from '../../hooks/paths/store.ts';
import type { Material } from './found.ts';
import { reasons } from './gaps.ts';
import { keepingOf, type Setting } from './setting.ts';
import { findUnsaved } from './unsaved.ts';

/** Claude Code gives the hook a minute, and a small machine gives Node a heap of 256 MB. */
const certainty = { milliseconds: 40_000, mostFiles: 250_000 };

/** What is saved just in case must not hold anybody up, nor crowd out the rest. */
const precaution = { milliseconds: 5000, mostFiles: 20_000, mostRepositories: 20, share: 1 / 4 };

export function deadlineFor(targets: Target[]): number {
  return Date.now() + (targets.every(({ isGuess }) => isGuess) ? precaution : certainty).milliseconds;
}

/** The unsaved files of the targets that there is room for. */
export function materialFor(
  targets: Target[],
  { place, config }: Setting,
  deadline: number,
  crowds?: string[],
): Material {
  const { maxBytes } = keepingOf(place, config).limits;
  const certain = targets.filter(({ isGuess }) => !isGuess);
  const guesses = targets.filter(({ isGuess }) => isGuess);
  const sure = fitted(
    findUnsaved(certain, { ...certainty, deadline, root: place.root, leftAlone: [`${stateDir(place)}/`] }),
    maxBytes,
  );
  // Looking gets half of the time, so that what it finds can also be copied.
  const bounds = {
    ...precaution,
    deadline: Date.now() + precaution.milliseconds / 2,
    leftAlone: notWork(place),
    root: place.root,
    crowds,
  };
  const guessed = withinSize(findUnsaved(guesses, bounds), maxBytes * precaution.share);
  if (sure.found.length + sure.gaps.length === 0) return guessed;
  if (guesses.length === 0) return sure;
  const seen = new Set([...sure.found, ...sure.gaps].map(({ path }) => path));
  const isOther = ({ path }: { path: string }): boolean => !seen.has(path);
  return {
    found: [...sure.found, ...guessed.found.filter(isOther)],
    gaps: [...sure.gaps, ...guessed.gaps.filter(isOther)],
  };
}

/** A call that cannot be saved whole may well be refused, so it does not get to push out all other saves. */
function fitted(material: Material, maxBytes: number): Material {
  const fits = material.found.reduce((total, { size }) => total + (size <= maxBytes ? size : 0), 0) <= maxBytes;
  return withinSize(material, fits ? maxBytes : maxBytes * precaution.share);
}

/** Those that fit in `mostBytes`, smallest first, and a gap for each of the rest. */
export function withinSize({ found, gaps }: Material, mostBytes: number, why = reasons.size): Material {
  const material: Material = { found: [], gaps: [...gaps] };
  let room = mostBytes;
  for (const each of found.toSorted((one, other) => one.size - other.size)) {
    room -= each.size;
    if (room >= 0) material.found.push(each);
    else material.gaps.push({ path: each.path, why });
  }
  return material;
}

/** Restoring these with the rest would turn back a log, a transcript, another program's state or the guard itself. */
function notWork({ root, home, userDir, guardDir }: Place): string[] {
  const own = [
    `${root}/.claude/audit.jsonl`,
    `${guardDir}/`,
    `${root}/.claude/hooks/hookrail/`,
    `${root}/.claude/skills/hookrail/`,
  ];
  const claudes = isInside(root, userDir) ? ['hookrail/', 'projects/'] : [''];
  const programs = isInside(home, root) ? ['.', 'Library/', 'AppData/'] : [];
  return [...own, ...claudes.map((name) => `${userDir}/${name}`), ...programs.map((name) => `${home}/${name}`)];
}
