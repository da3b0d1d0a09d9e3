import { existsSync, readdirSync } from 'node:fs';
import { type Config, defaultAnalyst } from '../../hooks/config.ts';
import { basename, join } from '../../hooks/paths.ts';
import { version } from '../../package.json';
import { describeAnalyst, renderAgent } from './agent.ts';
import { removeBlock, writeBlock } from './block.ts';
import { type Change, overwrite, type Step, unlessEdited } from './change.ts';
import { type ConfigEdit, editConfig } from './config-edit.ts';
import { agentFile, type Layout, schemaPath } from './layout.ts';
import {
  type AgentRecord,
  type BlockRecord,
  fingerprints,
  format,
  type LocalReceipt,
  localReceiptFile,
  packagedGuard,
  type Receipt,
  readLocalReceipt,
  readReceipt,
  receiptFile,
} from './receipt.ts';
import { mergeSettings, nothing } from './settings.ts';
import { template } from './text.ts';
import { wantedSettings } from './wanted.ts';

export interface NewAnalyst {
  name: string;
  description?: string;
  /** The text of a schema summary to save. */
  schema?: string;
}

/** What the user asked for, beyond what is installed already. */
export interface Choices {
  edits: ConfigEdit[];
  analyst?: NewAnalyst;
}

const json = (value: Receipt | LocalReceipt): string => `${JSON.stringify(value, null, 2)}\n`;
const schemaFile = (layout: Layout, name: string): string => join(layout.folder, schemaPath(name));

function planAgents(layout: Layout, config: Config, previous: Receipt['agents'] = {}, added?: NewAnalyst) {
  const agents: Record<string, AgentRecord> = { [defaultAnalyst]: {}, ...structuredClone(previous) };
  const changes: Change[] = [];
  if (added) {
    const record = { ...agents[added.name] };
    record.description = added.description ?? record.description;
    if (added.schema) {
      const step = unlessEdited(schemaFile(layout, added.name), added.schema, record.schema);
      changes.push(step.change);
      record.schema = step.record;
    }
    agents[added.name] = record;
  }
  for (const [name, record] of Object.entries(agents)) {
    const analyst = config.analysts?.[name] ?? (name === defaultAnalyst ? {} : undefined);
    if (analyst) {
      const step = unlessEdited(agentFile(layout, name), renderAgent(name, analyst, layout.scope, record), record.hash);
      changes.push(step.change);
      agents[name] = { hash: step.record, description: record.description, schema: record.schema };
    } else {
      changes.push(...removeAgent(layout, name, record));
      delete agents[name];
    }
  }
  return { changes, agents };
}

function removeAgent(layout: Layout, name: string, record: AgentRecord): Change[] {
  return [
    unlessEdited(agentFile(layout, name), undefined, record.hash).change,
    unlessEdited(schemaFile(layout, name), undefined, record.schema).change,
  ];
}

function planGuidance(
  layout: Layout,
  config: Config,
  agents: Receipt['agents'],
  record?: BlockRecord,
): Step<BlockRecord | undefined> {
  const analysts = Object.entries(agents).map(([name, { description }]) => {
    const summary = description ?? describeAnalyst(config.analysts?.[name] ?? {});
    // In CLAUDE.md, `<!--` could forge a marker and `@path` imports a file.
    return `- \`${name}\`: ${summary.replace(/\s+/g, ' ').replace(/[<@]/g, '\\$&').replaceAll('<!--', '<!\\--')}`;
  });
  return writeBlock(layout.guidanceFile, template('guidance.md', { analysts: analysts.join('\n') }), record);
}

/**
 * The changes, in the order that lets the next run repair an interrupted one: files that the receipts know by hash,
 * then the receipts, then the settings, whose handlers need all the rest.
 */
export function planInstall(layout: Layout, choices: Choices = { edits: [] }): Change[] {
  const previous = readReceipt(layout);
  const isProject = layout.scope === 'project';
  const guard = packagedGuard();
  const { config, ...configStep } = editConfig(layout.configFile, choices.edits, previous?.config);
  const { agents, changes: agentChanges } = planAgents(layout, config, previous?.agents, choices.analyst);
  const guidance = planGuidance(layout, config, agents, previous?.guidance);
  const ignore = isProject ? writeBlock(layout.ignoreFile, template('gitignore'), previous?.ignore) : undefined;
  const wanted = wantedSettings(layout.scope, config);
  const settings = mergeSettings(layout.settingsFile, wanted, previous?.settings);
  const local = isProject
    ? mergeSettings(layout.localSettingsFile, wanted, readLocalReceipt(layout)?.settings)
    : undefined;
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
  return [
    ...Object.keys({ ...guard, ...previous?.guard }).map((name) => overwrite(join(layout.guardDir, name), guard[name])),
    configStep.change,
    ...agentChanges,
    guidance.change,
    ...(ignore ? [ignore.change] : []),
    overwrite(receiptFile(layout), json(receipt)),
    settings.change,
    ...(local ? [overwrite(localReceiptFile(layout), json({ format, settings: local.record })), local.change] : []),
  ];
}

/** The handlers go first, since without a guard they refuse every call. The receipts go last. */
export function planRemoval(layout: Layout): Change[] {
  const receipt = readReceipt(layout);
  const isProject = layout.scope === 'project';
  const guard = Object.keys(receipt?.guard ?? packagedGuard());
  const hasLog =
    existsSync(layout.folder) && readdirSync(layout.folder).some((name) => name.startsWith(basename(layout.logFile)));
  return [
    ...(isProject ? [mergeSettings(layout.localSettingsFile, nothing, readLocalReceipt(layout)?.settings).change] : []),
    mergeSettings(layout.settingsFile, nothing, receipt?.settings).change,
    removeBlock(layout.guidanceFile, receipt?.guidance),
    ...Object.entries(receipt?.agents ?? { [defaultAnalyst]: {} }).flatMap(([name, record]) =>
      removeAgent(layout, name, record),
    ),
    unlessEdited(layout.configFile, undefined, receipt?.config).change,
    ...guard.map((name) => overwrite(join(layout.guardDir, name), undefined)),
    // The log outlives the install, and must stay out of git.
    ...(isProject && !hasLog ? [removeBlock(layout.ignoreFile, receipt?.ignore)] : []),
    overwrite(localReceiptFile(layout), undefined),
    overwrite(receiptFile(layout), undefined),
  ];
}
