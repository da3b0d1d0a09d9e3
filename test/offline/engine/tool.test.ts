import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { inspects, queries } from '../../../hooks/describe/programs/actions.ts';
import { deeper, eachTask, subcommands } from '../../../hooks/describe/programs/tool.ts';
import { strength } from '../../../hooks/model/verdict.ts';
import { verdictOn } from '../../support/engine.ts';

const says = (label) => (command) => [{ kind: 'said', text: [label, ...command.args].join(' ') }];
const effectsOf = (reader, line) => reader({ name: 'tool', args: line.split(' ').filter(Boolean) });
const said = (reader, line) => effectsOf(reader, line).flatMap(({ text }) => text ?? []);

describe('a table', () => {
  const reader = subcommands(
    {
      'volume,vol rm,delete-*|wipe': says('destroy'),
      '* rm': says('any'),
      volume: says('group'),
      beta: deeper,
      '': says('none'),
    },
    { inert: '--app= --json' },
  );

  test.each([
    ['vol rm a', ['destroy a']],
    ['volume delete-all', ['destroy']],
    ['wipe a', ['destroy a']],
    ['key rm a', ['any a']],
    ['volume list', ['group list']],
    ['beta beta vol rm a', ['destroy a']],
    ['beta other', ['none beta other']],
    ['--app wipe --json', ['none --app wipe --json']],
    ['--json wipe a', ['destroy a']],
    ['--unlisted wipe volume', ['destroy volume', 'group']],
    ['constructor', ['none constructor']],
  ])('reads %s', (line, expected) => expect(said(reader, line)).toEqual(expected));

  test('reads flags that follow a verb after `--`', () => {
    const forces = (command) => [{ text: command.read({ force: '--force' }).has('force') }];
    expect(said(subcommands({ 'run apply': forces }), 'run -- apply --force')).toEqual([true]);
  });

  test('finds each task, wherever it stands', () => {
    const tasks = eachTask({ drop: says('drop'), '*:seed': says('seed') }, { other: '-x=' });
    expect(said(tasks, 'db:seed a drop')).toEqual(['drop db:seed a drop', 'seed db:seed a drop']);
    expect(said(tasks, '-x drop')).toEqual([]);
  });

  test('stays within bounds on a long line of unknown flags', () => {
    const nested = subcommands({ rm: says('destroy'), '*': deeper });
    expect(said(nested, `${'--a b '.repeat(40)}rm x`)).toEqual(['destroy x']);
    expect(said(nested, 'a '.repeat(20000))).toEqual([]);
  });

  test.each([
    ['list --json', true],
    ['list --unlisted', false],
    ['--unlisted list', false],
    ['describe --unlisted', true],
    ['--unlisted=1 describe', false],
    ['describe --log-file a', false],
  ])('takes %s for a read: %s', (line, expected) => {
    const reads = subcommands({ list: inspects, describe: queries }, { inert: '--json', other: '--log-file=' });
    const kinds = effectsOf(reads, line).map(({ kind }) => kind);
    expect(kinds.includes('inspect') && !kinds.includes('unknown')).toBe(expected);
  });
});

describe('an unknown flag', () => {
  // `^` marks each place before or inside the verb.
  const stopped = `aws ^ s3 ^ rm ^ s3://b --recursive; aws ^ s3 ^ sync ^ dist ^ s3://b ^ --delete;
    az ^ sql ^ db ^ delete; gcloud ^ beta ^ sql ^ backups ^ restore 1; gsutil ^ rb gs://b;
    bq ^ query ^ 'DROP TABLE t'; doctl ^ compute ^ droplet ^ rm a; terragrunt ^ run ^ --all ^ apply;
    terraform ^ state ^ push a; pulumi ^ up ^ -y; gh ^ repo ^ delete a; gh ^ api ^ -X DELETE a;
    fly ^ pg ^ connect <<< 'DROP TABLE t'; vercel ^ blob ^ empty-store; heroku ^ run ^ rake ^ db:drop;
    rclone ^ purge ^ a:b; wrangler ^ d1 ^ time-travel ^ restore a; turso ^ db ^ shell ^ a ^ 'DROP TABLE t';
    supabase ^ db ^ reset; helm ^ uninstall a; docker ^ compose ^ down ^ -v;
    docker ^ container ^ run ^ postgres dropdb a; docker ^ compose ^ exec ^ db dropdb a; kubectl ^ delete ^ pvc a;
    kubectl ^ delete ^ pod/a ^ pvc/b; kubectl ^ exec ^ db ^ -- dropdb a; prisma ^ migrate ^ reset;
    django-admin ^ migrate ^ shop ^ zero; flask ^ db ^ downgrade ^ base; dotnet ^ ef ^ database ^ update ^ 0;
    mix ^ ecto.drop; goose ^ postgres ^ url ^ reset; migrate ^ down; rails ^ runner ^ Order.delete_all;
    railway ^ run ^ dropdb a`.split(/;\s+/);
  const values = [
    'a',
    '1',
    'help',
    'list',
    'get',
    'create',
    'pod',
    'config',
    'run',
    'exec',
    'a/b',
    'a:b',
    '"$VALUE"',
    '"a b"',
  ];
  const flag = fc
    .tuple(
      fc.constantFrom('--unlisted', '-Z'),
      fc.constantFrom(' ', '='),
      fc.option(fc.constantFrom(...values), { freq: 3 }),
    )
    .map(([name, joint, value]) => (value === null ? name : name + joint + value))
    .filter((text) => !text.startsWith('-Z='));
  const insertions = fc.infiniteStream(fc.array(flag, { maxLength: 3 }));

  test.each(stopped)('never weakens %s', (template) => {
    const plain = verdictOn(template.replaceAll('^', ''));
    expect(plain.decision).not.toBe('pass');
    const neverWeakens = fc.property(insertions, (flags) => {
      const text = template.replaceAll('^', () => flags.next().value.join(' '));
      expect(strength(verdictOn(text).decision), text).toBeGreaterThanOrEqual(strength(plain.decision));
    });
    fc.assert(neverWeakens, {
      seed: Number(process.env.HOOKRAIL_SEED ?? 1),
      numRuns: 30 * Number(process.env.HOOKRAIL_RUNS ?? 1),
    });
  });
});
