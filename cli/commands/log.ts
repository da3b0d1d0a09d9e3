import { once } from 'node:events';
import { statSync } from 'node:fs';
import { canonicalName } from '../../hooks/config/analysts.ts';
import { strength } from '../../hooks/model/verdict.ts';
import { isInside } from '../../hooks/paths/paths.ts';
import type { AuditEntry } from '../../hooks/report/audit.ts';
import { clonedSite } from '../../scripts/site/clone.ts';
import { nodeFiles } from '../../scripts/site/node-files.ts';
import { userSite } from '../../scripts/site/site.ts';
import { findSite, workingFolder } from '../context.ts';
import { linesOf, merger, parseEntry, rotatedLogs } from '../log/entries.ts';
import { startOf } from '../log/since.ts';
import { jsonLines, summary, timeline } from '../log/views.ts';

interface Options {
  cwd: string;
  denied?: boolean;
  since?: string;
  agent?: string;
  summary?: boolean;
  follow?: boolean;
  json?: boolean;
}

export async function run(options: Options): Promise<number> {
  const site = findSite(workingFolder(options.cwd));
  const start = options.since ? startOf(options.since) : new Date(0);
  const [since, wanted] = [start.toISOString(), options.agent && canonicalName(options.agent)];
  const isWanted = (entry: AuditEntry): boolean =>
    entry.ts >= since &&
    (!options.denied || strength(entry.decision) >= strength('ask')) &&
    (!wanted || canonicalName(entry.agent ?? 'main') === wanted);
  const view = options.summary ? summary(!!options.json) : options.json ? jsonLines() : timeline();
  const calls = merger();
  let damaged = 0;
  const show = async (entries: AuditEntry[], flush: boolean): Promise<void> => {
    const text = calls.next(entries, flush).map(view.add).join('');
    if (text && !process.stdout.write(text)) await once(process.stdout, 'drain');
  };
  // A project's own log outlives its install. The plugin and a user install share one log for all projects.
  const [own, shared] = [clonedSite(site.root, site, nodeFiles).logFile, userSite(site.root, site).logFile];
  for (const log of site.scope === 'project' ? [shared, own] : [own, shared]) {
    const isShared = log === shared;
    for (const file of [...rotatedLogs(log).filter((old) => statSync(old).mtime >= start), log]) {
      for await (const lines of linesOf(file, !!options.follow && file === site.logFile)) {
        const entries: AuditEntry[] = [];
        for (const line of lines) {
          if (!line.trim()) continue;
          const entry = parseEntry(line);
          if (!entry) damaged++;
          if (entry && isWanted(entry) && (!isShared || isInside(entry.cwd, site.root))) entries.push(entry);
        }
        await show(entries, lines.length === 0);
      }
    }
  }
  await show([], true);
  process.stdout.write(view.end());
  if (damaged > 0)
    console.error(`hookrail: skipped ${damaged} damaged ${damaged === 1 ? 'line' : 'lines'} of the log.`);
  return 0;
}
