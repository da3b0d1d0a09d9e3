import { defaultAnalyst } from '../../hooks/config/analysts.ts';
import { basename, join } from '../../hooks/paths/paths.ts';
import { version } from '../../package.json';
import { settingsHooks } from '../../scripts/claude/handlers.ts';
import { recordedEvents } from '../../scripts/claude/wiring.ts';
import { nodeFiles } from '../../scripts/site/node-files.ts';
import { localReceiptFile, receiptFile } from '../../scripts/site/site.ts';
import { removeBlock, writeBlock } from './block.ts';
import { type Change, overwrite, unlessEdited } from './change.ts';
import { type ConfigEdit, editConfig } from './config-edit.ts';
import { planGuidance } from './guidance.ts';
import type { Layout } from './layout.ts';
import { type NewAnalyst, planAgents, removeAgent } from './plan-agents.ts';
import {
  fingerprints,
  format,
  type LocalReceipt,
  packagedGuard,
  type Receipt,
  readLocalReceipt,
  readReceipt,
} from './receipt.ts';
import { mergeSettings, nothing, type Wanted } from './settings.ts';
import { template } from './text.ts';
import { wantedSettings } from './wanted.ts';

/** What the user asked for, beyond what is installed already. */
export interface Choices {
  edits: ConfigEdit[];
  analyst?: NewAnalyst;
}

const json = (value: Receipt | LocalReceipt): string => `${JSON.stringify(value, null, 2)}\n`;

/** Takes our part out of each settings file. The last is the shared one. */
function clearSettings(layout: Layout, receipt?: Receipt): Change[] {
  const shared = mergeSettings(layout.settingsFile, nothing, receipt?.settings).change;
  if (layout.scope === 'user') return [shared];
  return [mergeSettings(layout.localSettingsFile, nothing, readLocalReceipt(layout)?.settings).change, shared];
}

/**
 * The changes, in the order that lets the next run repair an interrupted one: files that the receipt knows by hash,
 * then the receipt, then the config and last the settings, whose handlers need all the rest.
 */
export function planInstall(layout: Layout, choices: Choices = { edits: [] }): Change[] {
  const previous = readReceipt(layout);
  const guard = packagedGuard();
  const { config, ...configStep } = editConfig(layout.configFile, choices.edits, previous?.config);
  const { agents, changes: agentChanges } = planAgents(layout, config, previous?.agents, choices.analyst);
  const guidance = planGuidance(layout, config, agents, previous?.guidance);
  const ignore =
    layout.scope === 'project' ? writeBlock(layout.ignoreFile, template('gitignore'), previous?.ignore) : undefined;
  const own = clearSettings(layout, previous).map(({ after }) => after ?? '');
  const wanted = wantedSettings(layout.scope, config, own.at(-1) ?? '');
  const settings = mergeSettings(layout.settingsFile, wanted, previous?.settings);
  const receipt: Receipt = {
    format,
    version,
    guard: fingerprints(guard),
    agents,
    config: configStep.record,
    guidance: guidance.record,
    ignore: ignore?.record,
    settings: settings.record,
  };
  const shared = [
    ...Object.keys({ ...guard, ...previous?.guard }).map((name) => overwrite(join(layout.guardDir, name), guard[name])),
    ...agentChanges,
    guidance.change,
    ...(ignore ? [ignore.change] : []),
    overwrite(receiptFile(layout), json(receipt)),
    configStep.change,
    settings.change,
  ];
  if (layout.scope === 'user') return shared;
  return [...shared, ...localChanges(layout, wantedSettings(layout.scope, config, own.join()))];
}

/** Only a clone's own part, for a guard from another release. That guard refuses an event that it does not know. */
export function planLocalPart(layout: Layout): Change[] {
  const receipt = readReceipt(layout);
  const { config } = editConfig(layout.configFile, [], receipt?.config);
  const own = clearSettings(layout, receipt).map(({ after }) => after ?? '');
  const hooks = settingsHooks(layout.scope, recordedEvents(receiptFile(layout)));
  return localChanges(layout, { ...wantedSettings(layout.scope, config, own.join()), hooks });
}

function localChanges(layout: Layout, wanted: Wanted): Change[] {
  const { record, change } = mergeSettings(layout.localSettingsFile, wanted, readLocalReceipt(layout)?.settings);
  return [overwrite(localReceiptFile(layout), json({ format, settings: record })), change];
}

/** The handlers go first, since without a guard they refuse every call. The receipts go last. */
export function planRemoval(layout: Layout): Change[] {
  const receipt = readReceipt(layout);
  const agents = Object.entries(receipt?.agents ?? { [defaultAnalyst]: {} });
  // The log outlives the install, and must stay out of git.
  const hasLog = nodeFiles.list(layout.folder).some((name) => name.startsWith(basename(layout.logFile)));
  return [
    ...clearSettings(layout, receipt),
    removeBlock(layout.guidanceFile, receipt?.guidance),
    ...agents.flatMap(([name, record]) => removeAgent(layout, name, record)),
    unlessEdited(layout.configFile, undefined, receipt?.config).change,
    ...Object.keys(receipt?.guard ?? packagedGuard()).map((name) => overwrite(join(layout.guardDir, name), undefined)),
    ...(layout.scope === 'project' && !hasLog ? [removeBlock(layout.ignoreFile, receipt?.ignore)] : []),
    overwrite(localReceiptFile(layout), undefined),
    overwrite(receiptFile(layout), undefined),
  ];
}
