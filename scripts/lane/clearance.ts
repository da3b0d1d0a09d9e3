import { programs as services } from '../../hooks/describe/programs/families/services.ts';
import { programs as vendors } from '../../hooks/describe/programs/families/vendors.ts';
import * as shell from '../../hooks/describe/shell/index.ts';
import * as sql from '../../hooks/describe/sql/index.ts';
import { judge } from '../../hooks/judge.ts';
import type { Call } from '../../hooks/model/call.ts';
import type { Files, Parts } from '../../hooks/model/host.ts';
import { onBudget } from '../../hooks/model/limits.ts';
import { auditLine } from '../../hooks/report/audit.ts';
import { isPlainPass } from '../claude/reply.ts';
import { laneSecrets } from '../mask/lane.ts';
import type { Site } from '../site/site.ts';
import { surroundingsAt } from '../site/surroundings.ts';
import { budgetedGlob, chargeFor, leftToNode, newBudget } from './budget.ts';
import { type AsyncFiles, withFileView } from './file-view.ts';

/** The stub's `printf` writes a line of this size in one piece. */
const longestLine = 4000;

/** Claude Code parses the mod at every start, so the WHERE grammar and the rare programs stay out. */
const parts: Parts = {
  shell: () => shell,
  programs: (family) => (family === 'rare' ? leftToNode() : { services, vendors }[family]),
  sql: () => sql,
  glob: () => budgetedGlob,
  where: leftToNode,
  manifests: leftToNode,
  yaml: leftToNode,
  secrets: () => laneSecrets,
};

/**
 * The line that tells scripts/stub.sh to let a call through, if it is a plain pass with nothing to save.
 * It names the call, the folders and
 * the agent that were assumed, and the stub honours it only if the real payload has the same. Throws if the call is
 * over budget, or a file is in doubt.
 */
export async function clearance(
  call: Call,
  siteIn: (view: Files) => Site,
  projectDir: string,
  temp: string | undefined,
  files: AsyncFiles,
): Promise<string | undefined> {
  const fields = [call.id ?? '', projectDir, call.cwd, call.agent ?? ''];
  // Only text that JSON leaves as it is can be compared with the payload.
  if (!call.id || /["\\\p{Cc}]/u.test(fields.join(''))) return undefined;
  const budget = newBudget();
  onBudget(budget, () => chargeFor(call));
  const verdict = await withFileView(files, budget, (view) =>
    judge(call, surroundingsAt(siteIn(view), { ...view, parts, lint: leftToNode, git: leftToNode }, temp)),
  );
  if (!isPlainPass(verdict) || verdict.save) return undefined;
  const line = auditLine(call, verdict, new Date());
  return new TextEncoder().encode(line).length > longestLine ? undefined : `\n\t${[...fields, line].join('\t')}`;
}
