import { parseConfig } from '../../hooks/policy/parse-config.ts';
import { restoreLogs } from '../../scripts/node/old-logs.ts';
import { cloneAt, keptConfig, localFiles } from '../../scripts/site/clone.ts';
import { guardFile } from '../../scripts/site/guard-files.ts';
import { nodeFiles, readText } from '../../scripts/site/node-files.ts';
import type { Site } from '../../scripts/site/site.ts';
import { applyChanges } from './apply.ts';
import { blockHash, removeBlock, writeBlock } from './block.ts';
import { type Change, isNeeded, overwrite } from './change.ts';
import { checksumsOf, type GuardCopy } from './guard-copy.ts';
import { asJson, readLocalReceipt } from './receipt.ts';
import { mergeSettings, nothing, type Wanted } from './settings.ts';
import { wantedSettings } from './wanted.ts';

// What a clone has beyond the committed files: handlers in its local settings, and in its git folder the guard and the
// policy for those to run. The guard sets this up by itself. `init` and `update` do it too.

/** What git must ignore below `.claude`. */
export const localNames = ['audit.jsonl*', 'settings.local.json', 'hooks/hookrail/receipt.local.json'];

const excludeFile = (gitDir: string): string => `${gitDir}/info/exclude`;

function localSettings(site: Site, wanted: Wanted): Change[] {
  const { settings, receipt } = localFiles(site, nodeFiles);
  const { record, change } = mergeSettings(settings, wanted, readLocalReceipt(site)?.settings);
  const recording = overwrite(receipt, wanted === nothing ? undefined : asJson({ format: 1, settings: record }));
  return wanted === nothing ? [change, recording] : [recording, change];
}

function keptGuard(keptDir: string, guard: GuardCopy): Change[] {
  const isCode = (name: string): boolean => /\.(?:sh|[cm]js)$|^checksums$/.test(name);
  const names = Object.keys({ ...checksumsOf(keptDir), ...guard }).filter(isCode);
  return names.map((name) => overwrite(guardFile(keptDir, name), guard[name]));
}

/** The policy goes last, since the guard takes it as the sign of a finished local part. */
export function planLocalPart(site: Site, guard: GuardCopy, policy: string, hooks?: Wanted['hooks']): Change[] {
  const clone = cloneAt(site.root, nodeFiles);
  // Elsewhere Claude Code loads the local settings only where it also loads the shared ones.
  if (!clone) return localSettings(site, nothing);
  const config = parseConfig(policy.replace(/^\uFEFF/, ''), site.configFile);
  const wanted = wantedSettings('project', config);
  const exclude = excludeFile(clone.gitDir);
  const ignored = localNames.map((name) => `/.claude/${name}\n`).join('');
  return [
    ...keptGuard(clone.keptDir, guard),
    writeBlock(exclude, ignored, { hash: blockHash(exclude), created: true }).change,
    ...localSettings(site, { ...wanted, ...(hooks && { hooks }) }),
    overwrite(keptConfig(clone.keptDir), policy),
  ];
}

/** The handlers go first, since without a guard they refuse every call. A log that stays must stay ignored. */
export function planLocalRemoval(site: Site, hasLog: boolean): Change[] {
  const clone = cloneAt(site.root, nodeFiles);
  if (!clone) return localSettings(site, nothing);
  const exclude = excludeFile(clone.gitDir);
  return [
    overwrite(keptConfig(clone.keptDir), undefined),
    ...localSettings(site, nothing),
    ...keptGuard(clone.keptDir, {}),
    ...(hasLog ? [] : [removeBlock(exclude, { hash: blockHash(exclude), created: true })]),
  ];
}

/** The plan for the guard and the policy that are at the site already. */
export function planAsInstalled(site: Site, hooks?: Wanted['hooks']): Change[] {
  const names = Object.keys(checksumsOf(site.guardDir) ?? {});
  const guard = Object.fromEntries(names.map((name) => [name, readText(guardFile(site.guardDir, name))]));
  return planLocalPart(site, guard, readText(site.configFile), hooks);
}

export function setUp(site: Site): void {
  restoreLogs(site);
  applyChanges(site, planAsInstalled(site).filter(isNeeded));
}
