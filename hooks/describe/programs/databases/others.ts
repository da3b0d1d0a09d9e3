import { files, prints } from '../../../model/effects.ts';
import type { Engine } from '../../../model/engines.ts';
import type { Fact } from '../../../model/facts.ts';
import { found } from '../../../model/holes.ts';
import { database } from '../../../model/sql-facts.ts';
import { readArgs } from '../args.ts';
import { scanCode } from '../languages/inline-code.ts';
import { type Command, hasFlag, inputOf, partlyKnown, phraseOf } from '../program.ts';

/** SQL that a tool takes from flags, files or standard input. */
export function sqlFrom(command: Command, engine: Engine | undefined, texts: string[], paths: string[]): Fact[] {
  const all = texts.length > 0 ? texts : [inputOf(command, paths)()];
  return [
    ...files('read', paths),
    ...all.flatMap((text) => (text ? command.parts.sql().describeSql(text, engine, command.parts) : [])),
  ];
}

const redis = partlyKnown('redis-cli valkey-cli keydb-cli', (command) => {
  const phrase = phraseOf(command, '-h -p -a -n -u -s -r -i --user --pass --pattern --cacert --cert --key');
  const wipes = /^\s*(?:flush(?:all|db)\b|eval .*(?:flush(?:all|db)|keys['"],_?['"]\*['"]))/im;
  const deletesAll = /^(?:del|unlink) /i.test(phrase) && phrase.includes(found);
  const listsAll = /^keys \*$/i.test(phrase) || /--scan(?: --pattern \*)?$/.test(command.args.join(' '));
  return deletesAll || wipes.test(phrase || command.stdinIfSmall())
    ? [database('drop')]
    : listsAll
      ? [prints(found)]
      : [];
});

const mongo = partlyKnown('mongosh mongo', (command) => {
  const args = readArgs(command.args, { code: '--eval=', file: '-f= --file=' });
  const paths = [...args.values('file'), ...args.operands.filter((operand) => operand.endsWith('.js'))];
  return scanCode(command, args.has('code') ? args.values('code').join('\n') : inputOf(command, paths)());
});

const sqlClients = partlyKnown(
  'pgcli mycli litecli usql sqlcmd clickhouse-client clickhouse cockroach snowsql',
  (command) => {
    const args = readArgs(command.args, {
      text: '-c= -e= -q= -Q= --command= --execute= --query=',
      file: '-f= -i= --file=',
    });
    return sqlFrom(command, undefined, args.values('text'), args.values('file'));
  },
);

export const otherDatabases = [
  redis,
  mongo,
  sqlClients,
  partlyKnown('mongorestore', (command) => (hasFlag(command, /^--drop$/) ? [database('reset')] : [])),
];
