import { isKeptCopy } from '../../scripts/site/clone.ts';
import type { Scope } from '../../scripts/site/site.ts';
import { checkAnalysts } from './analyst-checks.ts';
import { checkClone } from './clone-checks.ts';
import { type Finding, isProblem } from './finding.ts';
import { checkOtherHooks } from './hook-checks.ts';
import { checkInstall } from './install-checks.ts';
import { type LiveStart, liveFindings, runLive } from './live.ts';
import { checkLog, lastFired } from './log-checks.ts';
import { checkMachine } from './machine-checks.ts';
import type { Probe } from './probes.ts';
import { checkProtections } from './protect-checks.ts';
import { type Outcome, simulate, wrongAnswers } from './simulate.ts';
import type { Survey } from './survey.ts';
import { checkUndo } from './undo-checks.ts';

export interface Diagnosis {
  ok: boolean;
  /** Null if nothing is installed. */
  scope: Scope | null;
  root: string;
  /** Problems first. */
  findings: Finding[];
  probes: Outcome[];
  live: LiveStart[];
  lastFired: string | null;
}

/** With `onLiveStart`, this also runs the real Claude Code, and reports each start as it ends. */
export async function diagnose(
  found: Survey,
  cases: Probe[],
  onLiveStart?: (start: LiveStart) => void,
): Promise<Diagnosis> {
  const { site, config } = found;
  const isInstalled = found.installs.length > 0;
  // With an invalid config the guard refuses everything, which its own finding says.
  const canRun = isInstalled && !(config instanceof Error);
  const [probes, undo, machine] = await Promise.all([
    canRun ? simulate(found, config, cases) : [],
    canRun ? checkUndo(found, config) : [],
    checkMachine(found),
  ]);
  const live = canRun && onLiveStart ? await runLive(found, config, onLiveStart) : [];
  const all = [
    ...checkInstall(found),
    ...checkClone(found),
    ...machine,
    ...(isKeptCopy(site) ? [] : checkAnalysts(found)),
    ...(canRun ? checkProtections(site, config) : []),
    ...wrongAnswers(probes, site),
    ...undo,
    ...liveFindings(live, found),
    ...(isInstalled ? checkLog(site.logFile) : []),
    ...checkOtherHooks(found),
  ];
  const findings = [...new Map(all.map((finding) => [finding.message, finding])).values()];
  return {
    ok: !findings.some(isProblem),
    scope: isInstalled ? site.scope : null,
    root: site.root,
    findings: findings.sort((a, b) => Number(isProblem(b)) - Number(isProblem(a))),
    probes,
    live,
    lastFired: (await lastFired(site.logFile)) ?? null,
  };
}
