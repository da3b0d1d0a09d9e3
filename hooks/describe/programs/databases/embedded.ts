import { type Effect, files } from '../../../model/effects.ts';
import { unknown } from '../../../model/facts.ts';
import { isKnown } from '../../../model/holes.ts';
import type { Input } from '../../../model/sql-run.ts';
import { absolute } from '../../../paths/locate.ts';
import { readArgs } from '../args.ts';
import { fullyKnown } from '../program.ts';
import { connection, describeClient, fileInput } from './sql-client.ts';

const formats = `-ascii -bail -batch -box -column -csv -echo -header -noheader -html -json -line -list -markdown -quote -table -tabs
  -stats -safe -separator= -newline= -nullvalue=`;
const sharedFlags = { before: '-cmd=', init: '-init=', readOnly: '-readonly', exits: '-version -help' };
const sqliteFlags = { ...sharedFlags, run: '', file: '', inert: `${formats} -nofollow -ifexists` };
const duckdbFlags = {
  ...sharedFlags,
  exits: '-version -help -h',
  run: '-c= -s=',
  file: '-f=',
  inert: `${formats} -no-stdin -no-init -jsonlines -duckbox`,
};

/** The two shells share their ancestry, and so their flags. */
const shell = fullyKnown('sqlite3 sqlite duckdb', (command) => {
  const engine = command.name === 'duckdb' ? 'duckdb' : 'sqlite';
  const args = readArgs(command.args, engine === 'duckdb' ? duckdbFlags : sqliteFlags, { singleDash: true });
  const [database = '', ...statements] = args.operands;
  const inputs = args.flags.flatMap(({ name, value }): Input[] => {
    if (name === 'init' || name === 'file') return [fileInput(command, value)];
    return name === 'before' || name === 'run' ? [{ text: value, mode: 'argument' }] : [];
  });
  inputs.push(...statements.map((text): Input => ({ text, mode: 'argument' })));
  const readsStdin = statements.length === 0 && !args.has('run') && !args.has('file') && !args.has('exits');
  if (readsStdin) inputs.push({ text: command.stdin(), mode: 'script' });

  const path = engine === 'duckdb' ? database : database.replace(/^file:(?:\/\/(?=\/))?([^?]*).*/s, '$1');
  const isInMemory = path === '' || (engine === 'duckdb' ? path.startsWith(':memory:') : path === ':memory:');
  const isReadOnly =
    args.has('readOnly') ||
    (engine === 'sqlite' && /^file:[^?]*\?(?:mode=r[ow]|mode=ro&immutable=1|immutable=1&mode=ro)$/.test(database));
  // Both create a database whose name is mistyped, even for `SELECT 1`.
  const creates = !isInMemory && !isReadOnly && !command.remote && isKnown(path) && !command.kind(path);
  const effects = describeClient(command, { engine, inputs });
  const isScratch = isInMemory && !inputs.some((input) => /\battach\b|^\.op/im.test(input.text));
  return [
    connection(engine, isInMemory ? undefined : absolute(command.cwd, path), []),
    ...files('read', [...args.values('init'), ...args.values('file')]),
    ...(isInMemory
      ? []
      : creates
        ? [unknown(`${path} does not exist, and ${command.name} would create it. Find the database with ls.`)]
        : files('mention', [path])),
    ...args.unknown,
    ...effects.map((effect): Effect => (isScratch && effect.kind === 'sql' ? { ...effect, inMemory: true } : effect)),
  ];
});

export const embeddedDatabases = [shell];
