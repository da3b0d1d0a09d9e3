import { existsSync, rmSync } from 'node:fs';
import { isOurAgent } from '../install/agent.ts';
import { carryOut } from '../install/carry-out.ts';
import { type ChangeOptions, layoutFor } from '../install/layout.ts';
import { planRemoval } from '../install/plan.ts';
import { say } from '../install/report.ts';
import { storeStays } from '../undo/views.ts';

export async function run(options: ChangeOptions): Promise<number> {
  const layout = layoutFor(options);
  const plan = planRemoval(layout);
  await carryOut(layout, plan, options);
  if (layout.keptDir && !options.dryRun) rmSync(layout.keptDir, { recursive: true, force: true });
  for (const { path, before, kept } of plan) {
    if (kept && isOurAgent(before ?? '')) say(`Without the guard, ${path} refuses to work. Delete or rewrite it.`);
  }
  if (existsSync(layout.logFile)) say(`The audit log stays: ${layout.logFile}`);
  const saves = storeStays(layout);
  if (saves) say(saves);
  const userInstall = layoutFor({ ...options, scope: 'user' });
  if (layout.scope === 'project' && existsSync(userInstall.guardDir)) {
    say('Your user install still guards this project. Add --scope user to remove that one.');
  }
  return 0;
}
