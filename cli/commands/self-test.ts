import { resolve } from '../../hooks/paths/paths.ts';
import { workingFolder } from '../context.ts';
import { readCases } from '../self-test/cases.ts';
import { diagnose } from '../self-test/diagnosis.ts';
import type { LiveStart } from '../self-test/live.ts';
import { report } from '../self-test/report.ts';
import { survey } from '../self-test/survey.ts';

interface Options {
  cwd: string;
  json?: boolean;
  live?: boolean;
  cases?: string;
}

export async function run({ cwd, json, live, cases }: Options): Promise<number> {
  const found = survey(workingFolder(cwd));
  const progress = ({ start, ok }: LiveStart): void => console.error(`Live ${start} start: ${ok ? 'ok' : 'failed'}`);
  const own = readCases(found.site.root, cases && resolve(found.cwd, cases));
  const diagnosis = await diagnose(found, own, live ? progress : undefined);
  console.log(json ? JSON.stringify(diagnosis, null, 2) : report(diagnosis));
  return diagnosis.ok ? 0 : 1;
}
