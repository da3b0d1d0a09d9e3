import { carryOut } from '../install/carry-out.ts';
import { type ChangeOptions, installedLayout } from '../install/layout.ts';
import { planInstall } from '../install/plan.ts';
import { requireShell } from '../install/shell.ts';

export async function run(options: ChangeOptions): Promise<number> {
  requireShell();
  const layout = installedLayout(options);
  await carryOut(layout, planInstall(layout), options);
  return 0;
}
