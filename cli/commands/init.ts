import { existsSync } from 'node:fs';
import type { Preset } from '../../hooks/config/schema.ts';
import { receiptFile } from '../../scripts/site/site.ts';
import { isInteractive } from '../install/ask.ts';
import { carryOut } from '../install/carry-out.ts';
import { isNeeded } from '../install/change.ts';
import type { ConfigEdit } from '../install/config-edit.ts';
import { type ChangeOptions, type Layout, layoutFor } from '../install/layout.ts';
import { planInstall, planLocalPart } from '../install/plan.ts';
import { askSetUp } from '../install/questions.ts';
import { guardDrift } from '../install/receipt.ts';
import { say } from '../install/report.ts';

interface Options extends ChangeOptions {
  preset?: Preset;
}

async function choose(layout: Layout, options: Options): Promise<ConfigEdit[]> {
  if (isInteractive(options) && !existsSync(layout.configFile)) return askSetUp(layout, options.preset);
  return options.preset ? [[['preset'], options.preset]] : [];
}

/** A whole install from another release, perhaps a newer one, that a teammate committed. */
function isOtherRelease(layout: Layout): boolean {
  if (layout.scope === 'user' || ![receiptFile(layout), layout.configFile, layout.settingsFile].every(existsSync))
    return false;
  const { missing, altered, stale } = guardDrift(layout);
  return stale && missing.length + altered.length === 0;
}

export async function run(options: Options): Promise<number> {
  const layout = layoutFor(options);
  let plan = planInstall(layout, { edits: await choose(layout, options) });
  const isReconfigured = plan.some((change) => change.path === layout.configFile && isNeeded(change));
  if (!isReconfigured && isOtherRelease(layout)) {
    say('The installed guard is from another version and stays as it is. hookrail update replaces it.');
    plan = planLocalPart(layout);
  }
  await carryOut(layout, plan, options);
  if (options.dryRun) return 0;
  const selfTest = await import('./self-test.ts');
  return selfTest.run({ cwd: layout.root });
}
