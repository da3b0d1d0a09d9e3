import { once } from 'node:events';
import { UserError } from '../../hooks/model/user-error.ts';
import { counted } from '../../hooks/model/wording.ts';
import { findSite, guardParts, workingFolder } from '../context.ts';
import { callsIn, startReading } from '../replay/past-calls.ts';
import { pastJudge } from '../replay/past-judge.ts';
import { likelyTranscripts, namedTranscripts } from '../replay/transcripts.ts';
import { jsonLines, summary } from '../replay/views.ts';

interface Options {
  cwd: string;
  json?: boolean;
}

export async function run(names: string[], options: Options): Promise<number> {
  const site = findSite(workingFolder(options.cwd));
  const { isOurs, verdictOn } = pastJudge(site, guardParts);
  const isNamed = names.length > 0;
  const view = options.json ? jsonLines() : summary();
  const reading = startReading(site.root);
  let calls = 0;
  for (const transcript of isNamed ? namedTranscripts(names) : likelyTranscripts(site)) {
    for await (const call of callsIn(transcript, reading)) {
      if (!isNamed && !isOurs(call)) continue;
      calls++;
      const text = view.add(call, verdictOn(call));
      if (text && !process.stdout.write(text)) await once(process.stdout, 'drain');
    }
  }
  if (calls > 0) process.stdout.write(view.end());
  if (reading.damaged > 0) console.error(`hookrail: skipped ${counted(reading.damaged, 'damaged line')}.`);
  if (calls > 0) return 0;
  if (isNamed && reading.damaged > 0 && reading.starts.size === 0)
    throw new UserError(`${names.join(', ')}: not a Claude Code transcript, which has one JSON object a line.`);
  console.error(
    isNamed
      ? `hookrail: no tool calls in ${names.join(', ')}.`
      : `hookrail: no tool calls of ${site.root} in ${site.userDir}/projects. To replay others, name their transcripts.`,
  );
  return 0;
}
