import { expect, test } from 'vitest';
import { applyChanges } from '../../../cli/install/apply.ts';
import { type Change, isNeeded } from '../../../cli/install/change.ts';
import { type Layout, layoutFor } from '../../../cli/install/layout.ts';
import { planInstall, planRemoval } from '../../../cli/install/plan.ts';
import { scratchProject, snapshot } from '../../support/project.ts';
import { local, settings } from '../../support/steps.ts';

const files = { [settings]: '{"hooks": {}}', [local]: '{}', 'README.md': 'Text.\n' };
const install = (layout: Layout): Change[] => planInstall(layout, { edits: [[['preset'], 'unattended']] });
const writes = (plan: Change[]): Change[] => plan.filter((change) => isNeeded(change) && !change.kept);

test('the next run finishes one that stopped after any file', () => {
  const project = scratchProject(files);
  const layout = layoutFor({ cwd: project.root });
  const steps = writes(install(layout));
  applyChanges(layout, steps);
  const complete = snapshot(project.root);
  applyChanges(layout, writes(planRemoval(layout)));

  for (const done of steps.keys()) {
    for (const [plan, expected] of [
      [install, complete],
      [planRemoval, files],
    ] as const) {
      applyChanges(layout, writes(plan(layout)).slice(0, done));
      applyChanges(layout, writes(plan(layout)));
      expect(snapshot(project.root), `${plan.name} after ${done} files`).toEqual(expected);
    }
  }
});

test('writes nothing if a file changed after the plan was made', () => {
  const project = scratchProject(files);
  const layout = layoutFor({ cwd: project.root });
  const plan = writes(install(layout));
  project.write(local, '{"model": "opus"}');
  expect(() => applyChanges(layout, plan)).toThrow('settings.local.json changed');
  expect(project.has('.claude/hooks')).toBe(false);
});
