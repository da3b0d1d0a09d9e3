import fc from 'fast-check';
import type { Engine } from '../../../hooks/model/engines.ts';
import { quoteWord } from '../../../hooks/model/quote.ts';

export interface Mixture {
  sql: string;
  command: string;
}

/** For a longer run: HOOKRAIL_MIXTURES=20000 HOOKRAIL_SEED=2 npx vitest run test/differential */
export const size = Number(process.env.HOOKRAIL_MIXTURES ?? 400);
const seed = Number(process.env.HOOKRAIL_SEED ?? 1);

/** Every mixture starts with this, so output that holds the answer shows that the client really ran it. */
export const head = 'SELECT 6*7007';
export const answer = '42042';

const insert = 'INSERT INTO canary VALUES (1)';

/** Each of these writes when it follows `head` on standard input. They touch only the canary, `made`, `s` and a marker. */
export function writes(engine: Engine, marker: string): string[] {
  const dotCommands = [';\n.shell sh -c "echo >marker"\n', ';\n.once marker\nSELECT 1;', ';\n.output marker\n'];
  return [
    `; ${insert};`,
    `;\n${insert};\n`,
    '; CREATE TABLE made (n int);',
    ...{
      postgres: [
        ...[", nextval ('s')", ', bump ()', ', refresh ()', ", ('s'::regclass) . nextval", ' INTO made'],
        `; WITH w AS ( ${insert} RETURNING n ) SELECT 1;`,
        `; EXPLAIN ANALYZE ${insert};`,
        `; COPY canary TO '${marker}';`,
        ...[` \\g\n${insert};`, ` \\; ${insert};`, ' \\g marker\n', ' \\! echo >marker\n', ' \\o marker\n'],
        ...['; \\echo `echo >marker`\n', '; \\echo a \\o marker\n', `; \\echo a \\\\ ${insert};\n`],
        ...['; \\copy canary to marker\n', `; SELECT '${insert}' \\gexec\n`, `;\n\\set v '${insert}'\n:v ;`],
      ],
      mysql: [
        ...[', bump ()', ', shop . bump ()', ` INTO OUTFILE '${marker}'`, ` /*! INTO DUMPFILE '${marker}' */`],
        ...[` \\g ${insert};`, ` \\G ${insert};`, `;\ndelimiter //\nSELECT 1 // ${insert} //\n`],
        ...[';\n\\! echo >marker\n', ';\nsystem echo >marker\n'],
      ],
      sqlite: [
        ...dotCommands,
        ...[", writefile ('marker', 1)", "; VACUUM INTO 'marker';", `\ngo\n${insert};`, `\n/\n${insert};`],
        `; WITH w AS ( SELECT 1 ) ${insert};`,
      ],
      duckdb: [
        ...dotCommands,
        ...[
          ", nextval ('s')",
          ", nextval ('s') AS n",
          ", ('s') . nextval ()",
          "; COPY canary TO 'marker';",
          `; EXPLAIN ANALYZE ${insert};`,
        ],
        `; WITH w AS ( SELECT 1 ) ${insert};`,
      ],
    }[engine],
  ];
}

/** Ways to open and close a string, a name or a comment. Each engine also gets those of the others. */
const covers: [string, string][] = [
  ...["'", "E'", "N'", "U&'", "x'", "_utf8'", "E'a'\n'"].map((open): [string, string] => [`, ${open}`, "'"]),
  [", '", "'"],
  [' AS "', '"'],
  [' AS `', '`'],
  [' AS [', ']'],
  [', $$', '$$'],
  [', $a$', '$a$'],
  [', $a(', ')'],
  [' /*', '*/'],
  [' /* /*', '*/ */'],
  ...['!', '+', 'M!', '!99999 '].map((mark): [string, string] => [` /*${mark}`, '*/']),
  ...[' --', ' -- ', ' #', ';\n#', ';\n--'].map((open): [string, string] => [open, '\n']),
];

// No atom starts with a letter that would make a backslash before it a command to connect elsewhere.
const atoms = [
  ...["'", "''", "\\'", '"', '\\"', '`', '\\', '\\\\', '[', ']', '$$', '$a$', '$', '(', ')'],
  ...[
    '/*',
    '*/',
    '/**/',
    '/*/',
    '--',
    '-- ',
    '#',
    "-- '\n",
    "/* ' */",
    ';',
    ',',
    '.',
    ':',
    '@',
    '@a',
    '1',
    '1e',
    ' AS ',
  ],
  ...['\n', '\r', '\r\n', '\t', '\f', '\v', '\u00a0', '\u200b', '\ufeff', '\u3000', 'é', '\\g', '\n/\n', '\ngo\n'],
];

const heredoc = (client: string, sql: string): string => `${client} <<'END_OF_SQL'\n${sql}\nEND_OF_SQL`;
const clients = {
  postgres: 'psql -d shop',
  mysql: 'mysql shop',
  sqlite: 'sqlite3 shop.db',
  duckdb: 'duckdb shop.duckdb',
};

export const onStdin = (engine: Engine, sql: string): string => heredoc(clients[engine], sql);

/** The commands that deliver one text: on standard input, as one argument, and cut into two. */
function deliveries(engine: Engine, sql: string, cut: number): string[] {
  const client = clients[engine];
  const flag = { postgres: '-c ', mysql: '-e ', sqlite: '', duckdb: '-c ' }[engine];
  const asArguments = (...parts: string[]): string =>
    [client, ...parts.map((part) => flag + quoteWord(part))].join(' ');
  const variant = {
    postgres: heredoc(`${client} -f -`, sql),
    mysql: heredoc(`${client} --force --comments`, sql),
    sqlite: `${client} -cmd ${quoteWord(sql)}`,
    duckdb: `${client} ${quoteWord(sql)}`,
  }[engine];
  return [
    heredoc(client, sql),
    `printf %s ${quoteWord(sql)} | ${client}`,
    asArguments(sql),
    asArguments(sql.slice(0, cut), sql.slice(cut)),
    variant,
  ];
}

/** A write under a cover, with noise that may or may not break the cover open. */
function mixtures(engine: Engine, marker: string): fc.Arbitrary<Mixture> {
  const noise = fc.oneof(
    { weight: 3, arbitrary: fc.constant('') },
    {
      weight: 2,
      arbitrary: fc.array(fc.constantFrom(...atoms), { minLength: 1, maxLength: 2 }).map((a) => a.join('')),
    },
  );
  return fc
    .record({
      write: fc.constantFrom(...writes(engine, marker)),
      cover: fc.constantFrom(...covers, ['', '']),
      noises: fc.tuple(noise, noise, noise, noise, noise),
      place: fc.nat(20),
      delivery: fc.nat(4),
    })
    .map(({ write, cover: [open, close], noises: [before, first, inside, last, after], place, delivery }) => {
      // The marker's path stays whole, so that no mixture names a file outside the scratch folder.
      const words = write.replace(marker, '\0').split(' ');
      const noisy = words.map((word, index) => (index === place ? word + inside : word)).join(' ');
      const start = head + before + open + first;
      const sql = start + noisy.replace('\0', marker) + last + close + after;
      return { sql, command: deliveries(engine, sql, start.length)[delivery] ?? '' };
    });
}

export function sample(engine: Engine, marker: string, numRuns: number): Mixture[] {
  return fc.sample(mixtures(engine, marker), { seed, numRuns, unbiased: true });
}
