import { basename } from '../../../hooks/paths/paths.ts';
import { startOf } from '../connection/connection.ts';
import { quoteText } from '../quoting.ts';

const encodingOf = (file: string): string =>
  `encoding = '${startOf(file).startsWith('\xff\xfe') ? 'utf-16' : 'utf-8'}'`;

/** DuckDB rounds a 1.6 that follows its sample of whole numbers, so the sample is as large as is still quick. */
export const csvOptions = (file: string): string => `${encodingOf(file)}, sample_size = 500000`;

/** Where DuckDB's guess at a file may be wrong: how that shows, what it means, and the options that settle it. */
const doubts = [
  {
    when: String.raw`len(Columns) = 1 AND regexp_matches(Columns[1].name, '[,;\t|]')`,
    cause: 'the rows differ in their number of fields',
    options: 'null_padding = true',
  },
  {
    when: "SkipRows > 0 AND (NOT HasHeader OR list_distinct([c.type FOR c IN Columns]) = ['VARCHAR'])",
    cause: 'the first lines differ from the rest in their number of fields',
    options: 'skip = N, null_padding = true',
  },
  { when: 'NOT HasHeader', cause: 'the first line may be data or names', options: 'header = true or false' },
  {
    when: String.raw`EXISTS (FROM cells WHERE name ~ 'column0*[1-9]\d*')`,
    cause: 'a column has no name, as when a title stands above the header',
    options: 'skip = N',
  },
  {
    when: String.raw`regexp_matches(concat(DateFormat, ' ', TimestampFormat), '(^| )%y') OR
      regexp_matches(concat(DateFormat, ' ', TimestampFormat), '(^| )%[dm]') AND
      NOT EXISTS (FROM cells WHERE regexp_matches(cell, '^(\d\d?[-/. ])?(1[3-9]|[23]\d)[-/. ]\d\d?[-/. ]?\d{2,4}\b'))`,
    cause: 'the dates do not show which number is the day',
    options: "dateformat = '%m/%d/%Y'",
  },
];

/** An expression that says why the file can be read in more than one way, or else is NULL. */
export function doubtAbout(file: string): string {
  const path = quoteText(file, 'duckdb');
  const source = `${path}, ${encodingOf(file)}`;
  const cases = doubts.map(({ when, cause, options }) => {
    const message = `In ${basename(file)}, ${cause}. Fix the file, or say how to read it: FROM read_csv(${path}, ${options})`;
    return `WHEN ${when} THEN ${quoteText(message, 'duckdb')}`;
  });
  return `(
    WITH cells AS MATERIALIZED (
      FROM (FROM read_csv(${source}, all_varchar = true) LIMIT 20000) UNPIVOT (cell FOR name IN (COLUMNS(*))))
    SELECT CASE ${cases.join('\n')} END FROM sniff_csv(${source}))`;
}
