import { parse } from 'libpg-query';
import { expect, it } from 'vitest';
import { quoteWord } from '../../../hooks/model/quote.ts';
import { scratchProject } from '../../support/project.ts';
import { sample, size } from './mixtures.ts';
import { passes } from './verdicts.ts';

/** In the JSON of a parse tree: any statement but SELECT, an INTO, or a call of one of the functions that write. */
const write = /"(?!Select)[A-Z]\w+Stmt":|"intoClause":|"funcname":\[[^\]]*"(nextval|bump|refresh)"/;

it("passes nothing in which PostgreSQL's own parser finds a write", { timeout: 0 }, async () => {
  const project = scratchProject();
  const counts = { reads: 0, writes: 0, readsPassed: 0 };
  for (const { sql } of sample('postgres', 'marker', size * 20)) {
    const tree: unknown = await parse(sql).catch(() => undefined);
    if (!tree) continue;
    const isPassed = passes(`psql -d shop -c ${quoteWord(sql)}`, project);
    if (write.test(JSON.stringify(tree))) {
      counts.writes++;
      expect.soft(isPassed, JSON.stringify(sql)).toBe(false);
    } else {
      counts.reads++;
      counts.readsPassed += Number(isPassed);
    }
  }
  expect(counts.writes).toBeGreaterThan(size / 10);
  expect(counts.readsPassed).toBeGreaterThan(counts.reads / 2);
});
