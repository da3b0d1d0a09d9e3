import { type Effect, files, outputs } from '../../../model/effects.ts';
import { type Fact, unknown } from '../../../model/facts.ts';
import { hasHole, isKnown, variableOf } from '../../../model/holes.ts';
import { database } from '../../../model/sql-facts.ts';
import type { Input } from '../../../model/sql-run.ts';
import { type Args, readArgs } from '../args.ts';
import { type Command, fullyKnown, hasFlag, partlyKnown } from '../program.ts';
import { connection, describeClient, fileInput, printsDrops } from './sql-client.ts';

const loginFlags = { database: '-d= --dbname=', login: '-h= --host= -p= --port= -U= --username=' };
const loginVariables = [
  'PGHOST',
  'PGHOSTADDR',
  'PGPORT',
  'PGUSER',
  'PGDATABASE',
  'PGSERVICE',
  'PGSERVICEFILE',
  'PGPASSFILE',
  'PGPASSWORD',
];

/** `-c name=value` pairs, as in PGOPTIONS. */
function checkOptions(command: Command, options: string): Fact[] {
  const rest = options.replace(/(?:-c\s*|--)([\w.-]+)=([^\s\\]*)/g, (whole, name, value) =>
    command.parts.sql().isHarmlessSetting('postgres', name.toLowerCase().replaceAll('-', '_'), value) ? '' : whole,
  );
  return rest.trim() ? [unknown(`The connection option ${rest.trim()} is not known to be harmless.`)] : [];
}

function describeLogin(command: Command, args: Args<string>): Effect[] {
  const [target, ...others] = [...args.values('database').reverse(), ...args.operands];
  const text = (target ?? '').replace(/%([0-7][\da-f])/gi, (_, code) =>
    String.fromCharCode(Number.parseInt(code, 16) || 32),
  );
  const options = [...text.matchAll(/(?:^|[?&\s])options\s*=\s*(?:'([^']*)'|([^&]*))/g)].map(
    (match) => match[1] ?? match[2] ?? '',
  );
  const encodings = [command.variable('PGCLIENTENCODING'), /client_encoding\s*=\s*'?([\w-]*)/.exec(text)?.[1]];
  const overrides = [
    ...args.flags.filter((flag) => flag.name === 'login').map((flag) => flag.spelling),
    ...others,
    ...loginVariables.filter(
      (name) => command.variable(name) !== undefined && variableOf(command.variable(name) ?? '') !== name,
    ),
  ];
  return [
    connection('postgres', target, overrides),
    ...[...options, command.variable('PGOPTIONS') ?? ''].flatMap((each) => checkOptions(command, each)),
    ...encodings.flatMap((name) => (name ? checkOptions(command, `-c client_encoding=${name}`) : [])),
    ...(hasHole(text, 'computed', 'loose') || /sslkeylog/.test(text)
      ? [unknown('The connection string cannot be checked.')]
      : []),
  ];
}

const psqlFlags = {
  ...loginFlags,
  command: '-c= --command=',
  file: '-f= --file=',
  variable: '-v= --set= --variable=',
  output: '-o= --output= -L= --log-file=',
  exits: '-l --list -V --version -? --help=?',
  inert: `-a -A -b -e -E -H -n -q -t -w -W -x -X -z -0 -1 -F= -P= -R= -T= --echo-all --no-align --echo-errors --csv --echo-queries
    --echo-hidden --field-separator= --html --no-readline --pset= --quiet --record-separator= --tuples-only --table-attr=
    --no-password --password --expanded --no-psqlrc --field-separator-zero --record-separator-zero --single-transaction`,
};

const psql = fullyKnown('psql', (command) => {
  const args = readArgs(command.args, psqlFlags, { abbreviates: true });
  const inputs = args.flags.flatMap(({ name, value }): Input[] =>
    name === 'command' ? [{ text: value, mode: 'argument' }] : name === 'file' ? [fileInput(command, value)] : [],
  );
  if (inputs.length === 0 && !args.has('exits')) inputs.push({ text: command.stdin(), mode: 'script' });
  const variables = args
    .values('variable')
    .map((pair): [string, string] => [pair.replace(/=.*/s, ''), pair.replace(/^[^=]*=?/, '')]);
  const isLineWise = variables.some(([name]) => name === 'SINGLELINE' || !isKnown(name));
  return [
    ...describeLogin(command, args),
    ...files('read', args.values('file')),
    ...files('write', args.values('output')),
    ...args.unknown,
    ...(isLineWise || args.values('output').some((path) => /^[|-]/.test(path))
      ? [unknown('This changes what psql runs.')]
      : []),
    ...describeClient(command, { engine: 'postgres', inputs, variables }),
  ];
});

const dumpFlags = {
  ...loginFlags,
  output: '-f= --file=',
  clean: '-c --clean',
  inert: `-s -a -O -x -w -v -V -C -t= -T= -n= -N= -F= -E= --schema-only --data-only --no-owner --no-privileges --no-acl
    --no-comments --no-tablespaces --no-publications --no-subscriptions
    --if-exists --create --verbose --no-security-labels --no-sync --quote-all-identifiers --exclude-table-data= --lock-wait-timeout=
    --table= --exclude-table= --schema= --exclude-schema= --format= --inserts --column-inserts --no-password --section= --version`,
};

const pgDump = fullyKnown('pg_dump', (command) => {
  const args = readArgs(command.args, dumpFlags, { abbreviates: true });
  const dump = args.has('clean') ? [printsDrops()] : [];
  return [...describeLogin(command, args), ...outputs(args.values('output')), ...args.unknown, ...dump];
});

export const postgresTools = [
  psql,
  pgDump,
  fullyKnown('pg_isready', () => []),
  partlyKnown('dropdb pg_dropcluster', (command) =>
    hasFlag(command, /^(?:-V|--version|-\?)$/) ? [] : [database('drop')],
  ),
  partlyKnown('pg_restore', ({ args }) => {
    const { has } = readArgs(args, { ...loginFlags, clean: '-c --clean', value: '-f= -F= -j= -n= -t= -L=' });
    if (!has('clean')) return [];
    return [has('database') ? database('reset') : printsDrops()];
  }),
];
