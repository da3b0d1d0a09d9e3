import { Command, CommanderError, Option } from 'commander';
import { isUserError } from '../hooks/model/user-error.ts';
import { version } from '../package.json';

/** A command's module exports `run`, which takes its operands and then its options, and returns the exit code. */
type Runner = (...args: never[]) => Promise<number> | number;

const engines = ['postgres', 'mysql', 'sqlite', 'duckdb'];
const program = new Command('hookrail')
  .description('A read-only database analyst, guard hooks and a self-test for Claude Code')
  .version(version)
  .showHelpAfterError('Add --help for usage.')
  .exitOverride();

function add(parent: Command, usage: string, description: string, load: () => Promise<{ run: Runner }>): Command {
  return parent
    .command(usage)
    .description(description)
    .option('--cwd <dir>', 'work in this folder', '.')
    .action(async (...args: unknown[]) => {
      const { run } = await load();
      process.exitCode = await run(...(args.slice(0, -1) as never[]));
    });
}

const changes = (command: Command): Command =>
  command.option('-y, --yes', 'ask no questions').option('--dry-run', 'print the plan and write nothing');
const reports = (command: Command): Command => command.option('--json', 'print JSON');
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

reports(add(program, 'self-test', 'prove that the guard fires', () => import('./commands/self-test.ts')))
  .option('--live', 'also run your real claude against a scripted API on loopback')
  .option('--cases <file>', 'your own cases (default: .claude/hookrail.cases.jsonl)');

reports(add(program, 'explain <command>', 'show the verdict and its facts', () => import('./commands/explain.ts')))
  .option('--agent <name>', 'judge it as this agent')
  .option('--tool <name>', 'judge it as this tool; give a path, or the input as JSON', 'Bash');

reports(add(program, 'log', 'review the audit log', () => import('./commands/log.ts')))
  .option('--denied', 'only calls that were stopped')
  .option('--since <when>', 'such as 30m, 8h, 2d or a date')
  .option('--agent <name>', 'only this agent; "main" is the main thread')
  .addOption(new Option('--summary', 'totals instead of a timeline').conflicts('follow'))
  .option('--follow', 'keep printing new calls');

reports(
  add(
    program,
    'replay [transcripts...]',
    'what the guard would have stopped in past sessions',
    () => import('./commands/replay.ts'),
  ),
);

add(
  program,
  'query [analyst]',
  'run SQL from standard input: read-only, timed and capped',
  () => import('./commands/query.ts'),
).option('--export <file>', "write the whole result as CSV in the analyst's exportDir");

changes(
  reports(add(program, 'undo [targets...]', 'list the saves, or restore files', () => import('./commands/undo.ts'))),
)
  .usage('[ID | --since WHEN] [PATH...]')
  .option('--since <when>', 'restore each file as first saved in that time: 30m, 8h, 2d or a date');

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

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 2));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    const expected = isUserError(error) || (error instanceof Error && 'syscall' in error);
    console.error(expected ? `hookrail: ${error.message}` : error);
    process.exitCode = 2;
  }
}
