import { Option } from 'commander';
import { kindNames, kinds } from '../hooks/config/held-agents.ts';
import { addEveryday } from './everyday.ts';
import { add, changes, newProgram, reports, runProgram } from './program.ts';

const program = newProgram();
const engines = ['postgres', 'mysql', 'sqlite', 'duckdb'];
const engine = (): Option => new Option('--engine <engine>', 'the database').choices(engines);
const scope = (): Option => new Option('--scope <scope>', 'this project, or all of yours').choices(['project', 'user']);

changes(add(program, 'init', 'install the guards and the analyst, then test them', () => import('./commands/init.ts')))
  .addOption(new Option('--preset <preset>', 'how strict to be').choices(['standard', 'unattended']))
  .addOption(scope());

const adding = program.command('add').description('add to an install');
changes(add(adding, 'analyst [name]', 'write a read-only analyst', () => import('./commands/add-analyst.ts')))
  .addOption(engine())
  .addOption(new Option('--url-env <var>', 'the variable that holds its connection URL').conflicts('file'))
  .option('--file <db>', 'its SQLite or DuckDB file, or a CSV or Parquet file or folder')
  .option('--description <text>', 'when Claude should use it')
  .option('--schema', 'save a schema summary for it to read first')
  .addOption(scope());

for (const kind of kindNames) {
  const load = async () => ({ run: (await import('./commands/add-agent.ts')).adding(kind) });
  changes(add(adding, `${kind} [name]`, `write ${kinds[kind].name}, which ${kinds[kind].job}`, load))
    .option('--allow <command>', 'a further command that it may run', (one, all: string[] = []) => [...all, one])
    .option('--description <text>', 'when Claude should use it')
    .addOption(scope());
}

addEveryday(program);

reports(
  add(
    program,
    'replay [transcripts...]',
    'what the guard would have stopped in past sessions',
    () => import('./commands/replay.ts'),
  ),
);

const db = program.command('db').description('make the database the second layer');
reports(add(db, 'role', 'print SQL for a read-only login', () => import('./commands/db-role.ts')))
  .addOption(engine().makeOptionMandatory())
  .requiredOption('--database <db>', 'the database it may read')
  .option('--role <name>', 'the name of the login');
reports(add(db, 'check [analyst]', 'could this login write?', () => import('./commands/db-check.ts'))).option(
  '--url <url>',
  'check this connection instead',
);
reports(add(db, 'schema [analyst]', 'summarise the schema', () => import('./commands/db-schema.ts'))).option(
  '--url <url>',
  'read this connection instead',
);

changes(add(program, 'update', 'bring the install to this version', () => import('./commands/update.ts'))).addOption(
  scope(),
);
changes(add(program, 'uninstall', 'remove the install', () => import('./commands/uninstall.ts'))).addOption(scope());

const plugin = program.command('plugin').description('use hookrail as a plugin, in every project');
add(plugin, 'install', 'register the plugin with Claude Code', () => import('./commands/plugin-install.ts'));
add(plugin, 'uninstall', 'remove the plugin', () => import('./commands/plugin-uninstall.ts'));

await runProgram(program);
