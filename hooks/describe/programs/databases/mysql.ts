import { type Effect, files } from '../../../model/effects.ts';
import { unknown } from '../../../model/facts.ts';
import { hole, variableOf } from '../../../model/holes.ts';
import { database } from '../../../model/sql-facts.ts';
import type { Input } from '../../../model/sql-run.ts';
import { type Args, readArgs } from '../args.ts';
import { type Command, fullyKnown, notARead } from '../program.ts';
import { connection, describeClient } from './sql-client.ts';

const loginFlags = {
  login: '-h= --host= -P= --port= -u= --user= -p=? --password=? -S= --socket= --protocol= --login-path= --no-defaults',
  optionFile: '--defaults-file= --defaults-extra-file=',
  charset: '--default-character-set=',
  secure:
    '--ssl --skip-ssl --ssl-mode= --ssl-ca= --ssl-cert= --ssl-key= --ssl-verify-server-cert=? --skip-ssl-verify-server-cert --get-server-public-key',
};

const clientFlags = {
  ...loginFlags,
  execute: '-e= --execute=',
  init: '--init-command= --init-command-add=',
  log: '--tee=',
  exits: '-V --version -? -I --help',
  inert: `-A -b -B -c -C -E -f -H -i -L -n -N -q -r -s -t -U -v -w -X -D= --database= --batch --comments --skip-comments --compress
    --vertical --force --html --xml --table --raw --silent --quick --verbose --unbuffered --column-names --skip-column-names
    --no-auto-rehash --skip-auto-rehash --safe-updates --i-am-a-dummy --select-limit= --max-join-size= --connect-timeout=
    --show-warnings --sandbox --binary-as-hex=? --skip-binary-as-hex --auto-vertical-output --column-type-info --skip-pager
    --line-numbers --skip-line-numbers --max-allowed-packet= --abort-source-on-error --no-beep`,
};

function describeLogin(command: Command, args: Args<string>, target?: string): Effect[] {
  const overrides = args.flags
    .filter(({ name }) => name === 'login' || name === 'optionFile')
    .map((flag) => flag.spelling);
  // An option file can hold any flag. One that the user's environment names, or that is in their home, is theirs.
  const isTheirs = (path: string): boolean =>
    !!variableOf(path) || path.startsWith('/etc/') || path.startsWith(`${command.place.home}/.`);
  const isPlain =
    args.values('optionFile').every(isTheirs) &&
    args.values('charset').every((name) => command.parts.sql().isPlainEncoding(name));
  return [
    connection('mysql', target, overrides),
    ...args.unknown,
    ...(isPlain ? [] : [unknown('This option file or character set can change what the client runs.')]),
  ];
}

/** `urlVariable` names the variable that hookrail's launcher takes the login from. */
export function describeMysql(command: Command, urlVariable?: string): Effect[] {
  const words = command.args.map((arg) => arg.replace(/^--[\w-]+/, (flag) => flag.replaceAll('_', '-')));
  const args = readArgs(words, clientFlags, { abbreviates: true });
  const inputs = args.values('init').map((text): Input => ({ text, mode: 'server' }));
  // The client joins several `-e` with a space.
  if (args.has('execute')) inputs.push({ text: args.values('execute').join(' '), mode: 'script' });
  else if (!args.has('exits')) inputs.push({ text: command.stdin(), mode: 'script' });
  return [
    ...describeLogin(command, args, urlVariable && (command.variable(urlVariable) ?? hole('inherited', urlVariable))),
    ...files('write', args.values('log')),
    ...(args.values('execute').length > 1 ? [unknown('Clients differ on what several -e mean.')] : []),
    ...describeClient(command, { engine: 'mysql', inputs }),
  ];
}

const dump = fullyKnown('mysqldump mariadb-dump mysqlshow mariadb-show', (command) => {
  const args = readArgs(command.args, {
    ...loginFlags,
    output: '-r= --result-file=',
    lockless: '--single-transaction --skip-lock-tables --skip-opt -d --no-data',
    inert: `-t -R -B -A -q -k -i --no-create-info --routines --triggers --events --skip-triggers --compact --databases --tables
      --skip-comments --skip-add-drop-table --no-tablespaces --ignore-table= --count --keys --status --version
      --set-gtid-purged= --column-statistics=? --skip-dump-date --skip-extended-insert --quick`,
  });
  // `--single-transaction=0` switches it off again.
  const locks = command.name.endsWith('dump') && (!args.has('lockless') || args.values('lockless').some(Boolean));
  return [
    ...describeLogin(command, args),
    ...files('write', args.values('output')),
    ...(locks ? [unknown('Without --single-transaction or --no-data, a dump locks the tables.')] : []),
  ];
});

const admin = fullyKnown('mysqladmin mariadb-admin', (command) => {
  const args = readArgs(command.args, loginFlags);
  const onlyLooks = args.operands.every((word) =>
    /^(?:ping|status|extended-status|processlist|variables|version)$/.test(word),
  );
  if (onlyLooks) return describeLogin(command, args);
  return args.operands.includes('drop') ? [notARead(command), database('drop')] : [notARead(command)];
});

export const mysqlTools = [fullyKnown('mysql mariadb', (command) => describeMysql(command)), dump, admin];
