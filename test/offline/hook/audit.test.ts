import { spawn } from 'node:child_process';
import { existsSync, readdirSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { maxLogBytes } from '../../../hooks/report/audit.ts';
import { hook, logOf } from '../../support/hook.ts';
import { installedOnce } from '../../support/installed.ts';
import { cli } from '../../support/project.ts';

const installed = installedOnce();

test('each call is one private line, without credentials or file contents', async () => {
  const project = installed();
  const { reason } = await hook(project, 'git push -f https://dev:hunter2@example.com/a.git', {
    agent_type: 'builder',
  });
  await hook(project, { tool: 'Write', input: { file_path: project.path('a.txt'), content: 'private words' } });
  await hook(project, "cat > a.txt <<'END'\nprivate words\nEND\nls");
  await hook(project, "psql <<'END'\nSELECT 1;\nEND");
  const cmd = 'git push -f https://dev:***@example.com/a.git';
  expect(reason).toContain(cmd);
  expect(logOf(project)).toMatchObject([
    {
      ts: expect.stringMatching(/^\d{4}-.*Z$/),
      tool: 'Bash',
      cmd,
      cwd: project.root,
      session: 'test',
      agent: 'builder',
      decision: 'deny',
      rule: 'git/force-push',
    },
    { tool: 'Write', cmd: project.path('a.txt'), agent: null, decision: 'pass', rule: null },
    { cmd: "cat > a.txt <<'END'\n…\nEND\nls" },
    { cmd: expect.stringContaining('SELECT 1') },
  ]);
  expect(statSync(project.path('.claude/audit.jsonl')).mode & 0o777).toBe(0o600);
});

test('50 hooks at once lose no line, also across a rotation', async () => {
  const project = installed();
  project.write('.claude/audit.jsonl', `${' '.repeat(999)}\n`.repeat(maxLogBytes / 1000 - 3));
  await Promise.all(
    Array.from({ length: 50 }, (_, serial) => hook(project, `echo ${serial}`, { tool_use_id: `toolu_${serial}` })),
  );
  expect(readdirSync(project.path('.claude')).filter((name) => name.startsWith('audit.jsonl.')).length).toBeGreaterThan(
    0,
  );
  const commands = project
    .run('log', '--json')
    .stdout.trim()
    .split('\n')
    .map((line) => JSON.parse(line).cmd);
  expect(new Set(commands).size).toBe(50);
});

test.runIf(existsSync('/dev/full'))('a full disk changes no verdict, and is reported', async () => {
  const project = installed();
  rmSync(project.path('.claude/audit.jsonl'), { force: true });
  symlinkSync('/dev/full', project.path('.claude/audit.jsonl'));
  const reply = { systemMessage: expect.stringContaining('cannot write its audit log') };
  expect(await hook(project, 'ls')).toMatchObject({ decision: 'pass', reply });
  expect(await hook(project, 'git push -f')).toMatchObject({ decision: 'deny', reply });
});

describe('hookrail log', () => {
  const line = (hoursAgo, cmd, rest) =>
    `${JSON.stringify({ ts: new Date(Date.now() - hoursAgo * 3_600_000).toISOString(), tool: 'Bash', cmd, cwd: '/app', session: 's', agent: null, decision: 'pass', rule: null, id: cmd, ...rest })}\n`;
  const withLog = () => {
    const project = installed();
    const denial = { decision: 'deny', rule: 'read-only/file-write', agent: 'db-reader' };
    const lines = [
      line(30, 'old'),
      line(2, 'touch a', { agent: 'db-reader' }),
      line(2, 'touch a', denial),
      'garbage\n',
      `{"ts":"cut sh${line(1, 'echo \x1b[2J\n日本語')}`,
    ];
    project.write('.claude/audit.jsonl', lines.join(''));
    return project;
  };

  test('shows each call once, escaped, and says what it skipped', () => {
    const { status, stdout, stderr } = withLog().run('log');
    expect([status, stderr]).toEqual([0, expect.stringContaining('1 damaged line')]);
    expect(stdout.match(/touch a.*/g)).toEqual(['touch a  [read-only/file-write]']);
    expect(stdout).toContain('echo \\u001b[2J\\n日本語');
  });

  test.each([
    [['--denied'], 1],
    [['--since', '8h'], 2],
    [['--since', '2000-01-01'], 3],
    [['--agent', 'main'], 2],
    [['--agent', 'DB_Reader'], 1],
  ])('%j', (flags, calls) =>
    expect(JSON.parse(withLog().run('log', '--summary', '--json', ...flags).stdout).calls).toBe(calls),
  );

  test('refuses a time it cannot read', () => {
    expect(withLog().run('log', '--since', '8')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('8 is not a time'),
    });
  });

  test('--follow prints new calls', async () => {
    const project = withLog();
    const child = spawn(process.execPath, [cli, 'log', '--follow'], { cwd: project.root, env: project.env });
    onTestFinished(() => void child.kill());
    let output = '';
    child.stdout.on('data', (chunk) => (output += chunk));
    await vi.waitFor(() => expect(output).toContain('old'), 20_000);
    await hook(project, 'echo fresh');
    await vi.waitFor(() => expect(output).toContain('echo fresh'), 20_000);
  });
});

describe('hookrail explain', () => {
  test('prints the verdict, rule and facts, logs nothing, and exits 1 for a stop', () => {
    const project = installed();
    expect(project.run('explain', 'psql -c "INSERT INTO t VALUES (1)"')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/^pass\n.*sql +write: INSERT/s),
    });
    const { status, stdout } = project.run(
      'explain',
      'PGPASSWORD=hunter2 psql -c "INSERT INTO t VALUES (1)"',
      '--agent',
      'db-reader',
      '--json',
    );
    expect([status, JSON.parse(stdout).rule, stdout.includes('hunter2')]).toEqual([1, 'read-only/sql-write', false]);
    expect(project.run('explain', '.env', '--tool', 'Read').stdout).toMatch(/^deny \(secrets\/read\)/);
    expect(project.has('.claude/audit.jsonl')).toBe(false);
  });

  test('never shows what a secret file holds', () => {
    const project = installed();
    project.write('.env', 'NAME=hunter2\n');
    expect(
      project.run('explain', 'echo $(cat .env); source .env; echo $NAME; psql -f .env', '--json').stdout,
    ).not.toContain('hunter2');
  });
});
