import type { Preset } from '../../hooks/config.ts';
import { carryOut } from '../install/carry-out.ts';
import { type ChangeOptions, layoutFor } from '../install/layout.ts';
import { planInstall } from '../install/plan.ts';

export async function run(options: ChangeOptions & { preset?: Preset }): Promise<number> {
  const layout = layoutFor(options);
  await carryOut(layout, planInstall(layout, { edits: options.preset ? [[['preset'], options.preset]] : [] }), options);
  return 0;
}
