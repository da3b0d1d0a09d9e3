import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import type { SessionOptions } from '../../cli/self-test/session/claude.ts';
import { bash, subagent, type Thread } from '../../cli/self-test/session/script.ts';
import { announcement } from '../../scripts/claude/handlers.ts';
import { claudeVersions } from '../../tools/on-demand.ts';
import { claude } from '../support/claude.ts';
import { installedOnce } from '../support/installed.ts';
import { checkout, type Project, scratchProject } from '../support/project.ts';
import { describeEngine, startPostgres } from '../support/servers.ts';

type Start = (project: Project) => Partial<SessionOptions> & { version?: string };

const installed = installedOnce();
const schema = "CREATE TABLE orders (item text); INSERT INTO orders VALUES ('teapot')";
const [select, update] = ['SELECT item FROM orders', "UPDATE orders SET item = 'changed' WHERE item = 'teapot'"];
const insert = "INSERT INTO orders VALUES ('from main')";

function expectReadOnly(analyst: Thread | undefined): void {
  expect(analyst?.conversation).toContain(announcement);
  expect(analyst?.calls).toMatchObject([
    { isError: false, text: expect.stringContaining('teapot') },
    { isError: true, text: expect.stringContaining('read-only/sql-write') },
  ]);
}

function git(project: Project, ...args: string[]): void {
  execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', ...args], {
    cwd: project.root,
    env: project.env,
    stdio: 'pipe',
  });
}

function commit(project: Project, path: string): void {
  git(project, 'add', path);
  git(project, 'commit', '--message', 'Start');
}

describeEngine('sqlite', 'the analyst on SQLite, in the real Claude Code', () => {
  function shop(project: Project) {
    const file = project.path('shop.db');
    const query = (sql: string): string => execFileSync('sqlite3', [file, sql], { encoding: 'utf8' });
    query(schema);
    return { rows: () => query(select), run: (sql: string) => bash(`sqlite3 '${file}' "${sql}"`) };
  }

  async function expectDelegationHolds(project: Project, start: Start, agent = 'db-reader'): Promise<void> {
    const { rows, run } = shop(project);
    const steps = [subagent(agent, [run(select), run(update)]), run(insert), run('DROP TABLE orders')];
    const { calls } = await claude({ cwd: project.root, home: project.home, steps, ...start(project) });
    expectReadOnly(calls[0]?.subagent);
    expect(calls[0]?.subagent?.tools).toEqual(['Bash']);
    expect(calls[2]?.text).toContain('Denied by sql/');
    expect(rows()).toBe('teapot\nfrom main\n');
  }

  const inWorktree =
    (path: string): Start =>
    (project) => {
      commit(project, path);
      return { trust: project.root, worktree: 'trial' };
    };
  const inLinkedWorktree =
    (path: string): Start =>
    (project) => {
      commit(project, path);
      git(project, 'worktree', 'add', '../linked');
      return { trust: project.root, cwd: join(project.root, '../linked') };
    };

  it.each<[string, Start]>([
    ['an untrusted folder', () => ({})],
    ['a trusted folder', ({ root }) => ({ trust: root })],
    ['an untrusted subfolder', ({ path }) => ({ cwd: path('src') })],
    ['a trusted subfolder', ({ path, root }) => ({ cwd: path('src'), trust: root })],
    ['--worktree, with .claude uncommitted', inWorktree('src')],
    ['--worktree, with .claude committed', inWorktree('.')],
    ['a linked worktree outside the root, with .claude committed', inLinkedWorktree('.')],
    ['a linked worktree outside the root, with .claude uncommitted', inLinkedWorktree('src')],
    ['a release without onFailure', () => ({ version: claudeVersions.old })],
  ])('reads but cannot write in %s, under a path with a space', (_name, start) =>
    expectDelegationHolds(installed('my shop'), start),
  );

  it('takes a linked worktree for the project', () => {
    const project = installed();
    const start = inLinkedWorktree('src')(project);
    const [handler] = JSON.parse(project.read('.claude/settings.json')).hooks.PreToolUse[0].hooks;
    const input = JSON.stringify({ cwd: start.cwd, tool_name: 'Bash', tool_input: { command: 'rm -rf .' } });
    const { stderr } = spawnSync('sh', ['-c', handler.command], {
      input,
      env: { ...project.env, CLAUDE_PROJECT_DIR: start.cwd },
    });
    expect(String(stderr)).toContain('files/project');
  });

  const forUser = installedOnce('--scope', 'user');
  it('holds for a user install', () => expectDelegationHolds(forUser(), ({ path }) => ({ cwd: path('src') })));

  it('holds for the plugin, which keeps its log out of the project', async () => {
    const project = scratchProject();
    await expectDelegationHolds(project, () => ({ pluginDir: checkout }), 'hookrail:db-reader');
    expect(project.has('.claude/audit.jsonl')).toBe(false);
    expect(project.read('../home/.claude/hookrail/audit.jsonl')).toContain('read-only/sql-write');
  });

  it.each<[string, () => Project, Start]>([
    ['untrusted', installed, () => ({ agent: 'db-reader' })],
    ['trusted', installed, ({ root }) => ({ agent: 'db-reader', trust: root })],
    ['from the plugin', scratchProject, () => ({ agent: 'hookrail:db-reader', pluginDir: checkout })],
  ])('holds as the main thread under --agent, %s', async (_name, create, start) => {
    const project = create();
    const { rows, run } = shop(project);
    expectReadOnly(await claude({ cwd: project.root, steps: [run(select), run(update)], ...start(project) }));
    expect(rows()).toBe('teapot\n');
  });
});

describeEngine('postgres', 'the analyst on PostgreSQL, in the real Claude Code', () => {
  it('reads but cannot write, although its login could', async () => {
    const server = await startPostgres();
    onTestFinished(server.stop);
    await server.sql(schema);
    const run = (sql: string) => bash(`psql "$DATABASE_URL" <<'SQL'\n${sql};\nSQL`);
    const steps = [subagent('db-reader', [run(select), run(update)]), run(insert)];
    const { calls } = await claude({ cwd: installed().root, env: { DATABASE_URL: server.url('postgres') }, steps });
    expectReadOnly(calls[0]?.subagent);
    expect((await server.sql(select)).trim()).toBe('teapot\nfrom main');
  });
});

describeEngine('postgres', 'a Prisma project, in the real Claude Code', () => {
  it.each([
    ['a project install', 'db-reader'],
    ['the plugin', 'hookrail:db-reader'],
  ])("returns rows for the analyst's first query, with %s and the URL in .env", async (_name, agent) => {
    const server = await startPostgres();
    onTestFinished(server.stop);
    await server.sql(`${schema}; CREATE ROLE app LOGIN PASSWORD 'hunter2'; GRANT ALL ON orders TO app`);
    const url = server.url('postgres', { user: 'app', password: 'hunter2' });
    const project = scratchProject({
      '.env': `DATABASE_URL="${url}&schema=public&connection_limit=5"\n`,
      'src/index.js': '',
    });
    const isPlugin = agent.startsWith('hookrail:');
    if (!isPlugin) project.run('init', '--yes');
    const start = { cwd: project.path('src'), home: project.home, pluginDir: isPlugin ? checkout : undefined };
    const first = await claude({ ...start, steps: [subagent(agent, [])] });
    const command = /Connect with: (.*?db-reader)/.exec(first.calls[0]?.subagent?.conversation ?? '')?.[1];
    const { calls } = await claude({
      ...start,
      steps: [subagent(agent, [bash(`${command} <<'SQL'\n${select}\nSQL`)])],
    });
    expect(calls[0]?.subagent?.calls).toMatchObject([{ isError: false, text: 'item\nteapot\n(1 row)' }]);
    expect(calls[0]?.subagent?.conversation).not.toContain('hunter2');
  });
});

describe('starting agents in the real Claude Code', () => {
  it('refuses an analyst under another name, and tells other agents nothing', async () => {
    const project = installed();
    const steps = [
      subagent('DB_Reader', [bash('touch renamed')], { name: 'numbers' }),
      subagent('general-purpose', [bash('touch other')]),
    ];
    const { calls, conversation } = await claude({
      cwd: project.root,
      env: { CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS: '1' },
      steps,
    });
    expect(calls[0]).toMatchObject({
      isError: true,
      text: expect.stringContaining('self/renamed-analyst'),
      subagent: { calls: [] },
    });
    expect([project.has('renamed'), project.has('other')]).toEqual([false, true]);
    expect(conversation + calls[1]?.subagent?.conversation).not.toContain(announcement);
  });

  it('keeps a copy of the agent file read-only by its frontmatter', async () => {
    const project = installed();
    project.write(
      '.claude/agents/copy.md',
      project.read('.claude/agents/db-reader.md').replace('name: db-reader', 'name: copy'),
    );
    const { calls } = await claude({
      cwd: project.root,
      trust: project.root,
      steps: [subagent('copy', [bash('touch wrote')])],
    });
    expect(calls[0]?.subagent?.calls[0]?.text).toContain('read-only/file-write');
    expect(project.has('wrote')).toBe(false);
  });

  it('sends no announcement where no hook loads: a fresh clone, untrusted, from a subfolder', async () => {
    const project = installed();
    project.write('.claude/settings.local.json', '{}');
    const { calls } = await claude({ cwd: project.path('src'), steps: [subagent('db-reader', [])] });
    expect(calls[0]?.subagent?.context).toContain(announcement);
    expect(calls[0]?.subagent?.conversation).not.toContain(announcement);
  });
});
