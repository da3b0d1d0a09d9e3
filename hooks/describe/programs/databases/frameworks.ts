import { type Effect, exec, prints } from '../../../model/effects.ts';
import { computed, variableOf } from '../../../model/holes.ts';
import { database } from '../../../model/sql-facts.ts';
import { readArgs, takingValues } from '../args.ts';
import { scanCode } from '../languages/inline-code.ts';
import type { Command, Program } from '../program.ts';
import { hasFlag, isDryRun, partlyKnown, phraseOf } from '../program.ts';
import { sqlFrom } from './others.ts';
import { printsDrops } from './sql-client.ts';

interface Framework {
  /** The flags that take a value. */
  valueFlags?: string;
  /** Matches its subcommands and operands, followed by its flags. */
  resets: RegExp;
  /** What else it may run. */
  runs?(command: Command, phrase: string): Effect[];
}

function framework(names: string, { valueFlags, resets, runs }: Framework): Program {
  return partlyKnown(names, (command) => {
    const phrase = phraseOf(command, valueFlags);
    const flags = command.args.filter((arg) => /^-\S*$/.test(arg) && !arg.endsWith('=false'));
    const isReal =
      !isDryRun(command) && !hasFlag(command, /^(?:--sql|--plan|--tasks|-T|-D)$/) && !/^help\b/.test(phrase);
    const isReset = isReal && resets.test(`${[phrase, ...flags].join(' ')} `);
    return [...(isReset ? [database('reset')] : []), ...(runs?.(command, phrase) ?? [])];
  });
}

/** A console that takes code from a flag, an operand or standard input. */
function consoleCode(command: Command, codeFlags: string, valueFlags = '-e --environment'): Effect[] {
  const args = readArgs(command.args, { code: codeFlags, value: takingValues(valueFlags) });
  return scanCode(command, args.value('code') ?? args.operands[1] ?? command.stdin());
}

function prismaRuns(command: Command, phrase: string): Effect[] {
  const args = readArgs(command.args, {
    file: '--file=',
    shadow: '--shadow-database-url=',
    compared: '--from-url= --to-url=',
    empties: '--to-empty',
  });
  if (phrase.startsWith('db execute')) return sqlFrom(command, undefined, [], args.values('file'));
  // Prisma empties the shadow database before it uses it.
  const shadow = args.value('shadow') ?? '';
  const isLive = /^(?:DATABASE|DIRECT)_URL$/.test(variableOf(shadow) ?? '') || args.values('compared').includes(shadow);
  return isLive ? [database('reset')] : args.has('empties') ? [printsDrops()] : [];
}

const djangoFlags = '--settings --database --pythonpath -v --verbosity -i --interface';

function djangoRuns(command: Command, phrase: string): Effect[] {
  if (phrase.startsWith('sqlflush')) return [prints(`TRUNCATE ${computed};\n`)];
  if (phrase.startsWith('shell')) return consoleCode(command, '-c= --command=', djangoFlags);
  if (!phrase.startsWith('dbshell')) return [];
  // What follows `--` goes to the client. sqlite3 takes its SQL as an operand.
  const words = command.args.filter((arg) => arg !== '--');
  const args = readArgs(words, { text: '-c= -e=', file: '-f=', value: takingValues(djangoFlags) });
  return sqlFrom(command, undefined, [...args.values('text'), ...args.operands.slice(1)], args.values('file'));
}

export const frameworks = [
  framework('prisma', {
    valueFlags: '--schema --config',
    resets: /^(?:migrate reset |db push .*--(?:force-reset|accept-data-loss))/,
    runs: prismaRuns,
  }),
  framework('drizzle-kit', { valueFlags: '--config', resets: /^push\S* .*--force/ }),
  framework('supabase', {
    valueFlags: '--workdir',
    resets: /^(?:db reset |stop .*--no-backup|projects delete |migration down )/,
    runs: (command, phrase) => {
      const args = readArgs(command.args, { file: '-f= --file=', value: '--db-url= --workdir= -o=' });
      return phrase.startsWith('db query')
        ? sqlFrom(command, 'postgres', args.operands.slice(2), args.values('file'))
        : [];
    },
  }),
  framework('rails rake', {
    resets:
      /(?:^| )db:(?:drop|reset|purge|truncate_all|migrate:reset|schema:load|structure:load|seed:replant)[ :]|db:migrate .*VERSION=0 /,
    runs(command, phrase) {
      if (/^(?:db|dbconsole)$/.test(phrase)) return sqlFrom(command, undefined, [], []);
      return /^(?:runner|r|console|c)(?: |$)/.test(phrase) ? consoleCode(command, '') : [];
    },
  }),
  framework('django django-admin manage.py', {
    valueFlags: djangoFlags,
    resets: /^(?:flush|reset_db|reset_schema|migrate \S+ zero(?!.* --fake )) /,
    runs: djangoRuns,
  }),
  framework('artisan', {
    valueFlags: '--env --database',
    resets: /^(?:migrate:(?:fresh|reset|refresh)|db:wipe) /,
    runs: (command, phrase) => (phrase.startsWith('tinker') ? consoleCode(command, '--execute=') : []),
  }),
  partlyKnown('sail', ({ args }) =>
    exec(/^(?:artisan|php|composer|npm|mysql|psql)$/.test(args[0] ?? '') ? args : ['docker-compose', ...args]),
  ),
  framework('alembic flask', { valueFlags: '-c --config -n -x --app', resets: /^(?:db )?downgrade base / }),
  framework('knex', { valueFlags: '--knexfile --env --cwd', resets: /^migrate:rollback .*--all / }),
  framework('sequelize sequelize-cli', {
    valueFlags: '--env --config --url',
    resets: /^db:(?:drop|migrate:undo:all|seed:undo:all) /,
  }),
  framework('typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm mikro-orm ace console symfony', {
    valueFlags: '-d --dataSource --env',
    resets: /(?:^| )(?:(?:doctrine:)?(?:schema|database):(?:drop|fresh)|migration:(?:fresh|reset|refresh)|db:wipe) /,
  }),
  framework('flyway liquibase', { resets: /(?:^| )(?:clean|drop-?[aA]ll) / }),
  framework('mvn mvnw gradle gradlew', { resets: /(?:^|[ :])(?:flyway:clean|flywayClean|liquibase:dropAll) / }),
  framework('dotnet dotnet-ef', {
    valueFlags: '-p --project -s --startup-project -c --context',
    resets: /^(?:ef )?database (?:drop|update 0) /,
  }),
  framework('mix', { resets: /(?:^| )ecto\.(?:drop|reset|rollback .*--all) / }),
  framework('sqlx diesel dbmate goose migrate atlas', {
    valueFlags: '-path -database -dir -u --url',
    resets: /(?:^| )(?:drop|reset|schema clean) | down .*-all /,
  }),
];
