import type { Effect } from '../../../model/effects.ts';
import { type Fact, unknown } from '../../../model/facts.ts';
import { hasHole, variableOf } from '../../../model/holes.ts';
import type { Command } from '../../../model/host.ts';
import type { Hold } from '../../../model/sql-facts.ts';
import type { Args } from '../args.ts';
import { connection } from './sql-client.ts';

export const loginFlags = { database: '-d= --dbname=', login: '-h= --host= -p= --port= -U= --username=' };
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

export function changedVariables({ variable }: Command, names = loginVariables): string[] {
  return names.filter((name) => variable(name) !== undefined && variableOf(variable(name) ?? '') !== name);
}

/** `-c name=value` pairs, as in PGOPTIONS. */
export function checkOptions(command: Command, options: string): Fact[] {
  const rest = options.replace(/(?:-c\s*|--)([\w.-]+)=([^\s\\]*)/g, (whole, name, value) =>
    command.parts.sql().isHarmlessSetting('postgres', name.toLowerCase().replaceAll('-', '_'), value) ? '' : whole,
  );
  return rest.trim() ? [unknown(`The connection option ${rest.trim()} is not known to be harmless.`)] : [];
}

export function describeLogin(command: Command, args: Args<string>, hold?: Hold): Effect[] {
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
    ...changedVariables(command),
  ];
  return [
    connection('postgres', target, overrides, hold),
    ...[...options, command.variable('PGOPTIONS') ?? ''].flatMap((each) => checkOptions(command, each)),
    ...encodings.flatMap((name) => (name ? checkOptions(command, `-c client_encoding=${name}`) : [])),
    ...(hasHole(text, 'computed', 'loose') || /sslkeylog/.test(text)
      ? [unknown('The connection string cannot be checked.')]
      : []),
  ];
}
