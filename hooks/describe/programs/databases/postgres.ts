import { type Effect, exec, files, outputs } from '../../../model/effects.ts';
import { database } from '../../../model/sql-facts.ts';
import { readArgs } from '../args.ts';
import { fullyKnown, partlyKnown } from '../program.ts';
import { describeLogin, loginFlags } from './postgres-login.ts';
import { psql } from './psql.ts';
import { printsDump } from './sql-client.ts';

const dumpFlags = {
  ...loginFlags,
  output: '-f= --file=',
  format: '-F= --format=',
  clean: '-c --clean',
  inert: `-s -a -O -x -w -v -V -C -t= -T= -n= -N= -E= --schema-only --data-only --no-owner --no-privileges --no-acl
    --no-comments --no-tablespaces --no-publications --no-subscriptions
    --if-exists --create --verbose --no-security-labels --no-sync --quote-all-identifiers --exclude-table-data= --lock-wait-timeout=
    --table= --exclude-table= --schema= --exclude-schema= --inserts --column-inserts --no-password --section= --version
    --no-data --no-schema --no-statistics --statistics --statistics-only --no-policies --table-and-children= --strict-names`,
};

const pgDump = fullyKnown('pg_dump', (command) => {
  const args = readArgs(command.args, dumpFlags, { abbreviates: true });
  // In the directory format, `-` is a folder's name.
  const isToFolder = args.values('format').some((format) => !/^[pct]/i.test(format));
  return [
    ...describeLogin(command, args),
    ...(isToFolder ? files('write', args.values('output')) : outputs(args.values('output'))),
    ...args.unknown,
    ...(args.has('clean') ? [printsDump()] : []),
  ];
});

const restoreFlags = {
  ...loginFlags,
  clean: '-c --clean',
  output: '-f= --file=',
  value: '-E= -F= -I= -j= -L= -n= -N= -P= -S= -t= -T=',
};

function dumped(output: string[], isClean: boolean): Effect[] {
  return [...outputs(output), ...(isClean ? [printsDump()] : [])];
}

const pgDumpall = partlyKnown('pg_dumpall', (command) => {
  const args = readArgs(command.args, { ...restoreFlags, value: '-E= -S= -l=' }, { abbreviates: true });
  return dumped(args.values('output'), args.has('clean'));
});

const pgRestore = partlyKnown('pg_restore', (command) => {
  const args = readArgs(command.args, restoreFlags, { abbreviates: true });
  if (!args.has('database')) return dumped(args.values('output'), args.has('clean'));
  return args.has('clean') ? [database('reset')] : [];
});

const dropdb = partlyKnown('dropdb pg_dropcluster', ({ args }) =>
  readArgs(args, { ...loginFlags, exits: '-V --version -?' }).has('exits') ? [] : [database('drop')],
);

/** `-i` drops the benchmark's tables, and `-f` runs any SQL many times over. */
const pgbench = partlyKnown('pgbench', (command) => {
  const args = readArgs(command.args, {
    ...loginFlags,
    resets: '-i --initialize',
    script: '-f= --file=',
    value: '-I= -b= -c= -D= -F= -j= -L= -M= -P= -R= -s= -t= -T=',
  });
  const scripts = args.values('script').flatMap((path) => exec(['psql', '-f', path.replace(/@\d+$/, '')]));
  return [...(args.has('resets') ? [database('reset')] : []), ...scripts];
});

const resetsLog = partlyKnown('pg_resetwal', ({ args }) =>
  readArgs(args, { dry: '-n --dry-run -V --version' }).has('dry') ? [] : [database('reset')],
);

export const postgresTools = [
  psql,
  pgDump,
  pgDumpall,
  pgRestore,
  pgbench,
  resetsLog,
  dropdb,
  fullyKnown('pg_isready', () => []),
];
