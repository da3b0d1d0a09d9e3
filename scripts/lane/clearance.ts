import * as shell from '../../hooks/describe/shell/index.ts';
import * as sql from '../../hooks/describe/sql/index.ts';
import { judge } from '../../hooks/judge.ts';
import type { Call } from '../../hooks/model/call.ts';
import * as glob from '../../hooks/paths/glob.ts';
import { auditLine } from '../../hooks/report/audit.ts';
import { isPlainPass } from '../claude/reply.ts';
import type { Site } from '../site/site.ts';
import { surroundingsAt } from '../site/surroundings.ts';
import { type AsyncFiles, withSnapshot } from './file-view.ts';

/** Longer commands go to Node, so that judging one cannot hold up Claude Code. */
const longestCommand = 50_000;
/** The stub's `printf` writes a line of this size in one piece. */
const longestLine = 4000;

function leftToNode(): never {
  throw new Error('left to the Node guard');
}

/** Claude Code parses the mod at every start, so the WHERE grammar, a third of the whole, stays out. */
const parts = { shell: () => shell, sql: () => sql, glob: () => glob, where: leftToNode };

/**
 * The line that tells scripts/stub.sh to let a call through, if it is a plain pass. It names the call, the folders and
 * the agent that were assumed, and the stub honours it only if the real payload has the same.
 */
export async function clearance(
  call: Call,
  site: Site,
  projectDir: string,
  temp: string | undefined,
  files: AsyncFiles,
): Promise<string | undefined> {
  const fields = [call.id ?? '', projectDir, call.cwd, call.agent ?? ''];
  // Only text that JSON leaves as it is can be compared with the payload.
  if (!call.id || /["\\\p{Cc}]/u.test(fields.join('')) || String(call.input.command).length > longestCommand)
    return undefined;
  const verdict = await withSnapshot(files, (snapshot) =>
    judge(call, surroundingsAt(site, { ...snapshot, parts, lint: leftToNode }, temp)),
  );
  if (!isPlainPass(verdict)) return undefined;
  const line = auditLine(call, verdict, new Date());
  return new TextEncoder().encode(line).length > longestLine ? undefined : `\n\t${[...fields, line].join('\t')}`;
}
