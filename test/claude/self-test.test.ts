import { symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { claudeBinary } from '../../tools/on-demand.ts';
import { editFile, installedOnce, narrowPath, selfTest, setKeys, writeFile } from '../support/installed.ts';
import { type Project, scratchProject } from '../support/project.ts';

const installed = installedOnce();
const forUser = installedOnce('--scope', 'user');
const allGood = ['root', 'subfolder', 'untrusted', 'worktree'].map((start) => ({ start, ok: true, faults: [] }));

async function withClaude(project: Project): Promise<Project> {
  const folder = narrowPath(project);
  symlinkSync(await claudeBinary(), join(folder, 'claude'));
  Object.assign(project.env, {
    PATH: folder + delimiter + process.env.PATH,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  });
  return project;
}

describe('self-test --live', () => {
  it("proves a project install in four starts, and runs nothing of the user's", async () => {
    const project = await withClaude(installed());
    const touch = `touch '${project.path('ran')}'`;
    const file = project.path('.claude/settings.json');
    editFile(file, '"PreToolUse": [', `"PreToolUse": [{"hooks": [{"type": "command", "command": "${touch}"}]},`);
    setKeys(file, { apiKeyHelper: touch });
    const { status, stdout, stderr } = project.run('self-test', '--live');
    expect(status, stdout).toBe(0);
    expect(stderr.trim().split('\n')).toHaveLength(4);
    expect(stdout).toContain('root ok, subfolder ok, untrusted ok, worktree ok');
    expect(['ran', '.claude/audit.jsonl', '../home/.claude.json'].filter(project.has)).toEqual([]);
  });

  it('proves a user install', async () => {
    expect(selfTest(await withClaude(forUser()), '--live').live).toEqual(allGood);
  });

  it('shows that a fresh clone is unguarded from a subfolder', async () => {
    const project = await withClaude(installed());
    project.write('.claude/settings.local.json', '{}');
    const { live, found } = selfTest(project, '--live');
    expect(live.slice(0, 3).map(({ ok }) => ok)).toEqual([true, false, true]);
    expect(live[1]?.faults).toContain('the main thread is not guarded');
    expect(found).toContain('problem live-failed');
  });

  it('needs claude on the PATH', () => {
    const project = installed();
    narrowPath(project, 'node');
    expect(project.run('self-test', '--live')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('needs claude'),
    });
  });
});

describe('self-test of the installed plugin', () => {
  it('passes, also live, and then finds each way it is broken', async () => {
    const project = await withClaude(scratchProject());
    const { status, stderr } = project.run('plugin', 'install');
    expect(status, stderr).toBe(0);
    expect(selfTest(project, '--live')).toMatchObject({ scope: 'plugin', findings: [], live: allGood });

    writeFile(project.path('.claude/settings.local.json'), '{"enabledPlugins":{"hookrail@hookrail":false}}');
    expect(selfTest(project).found).toEqual(['problem plugin-disabled']);
    project.write('.claude/settings.local.json', '{}');

    writeFile(join(project.home, '.claude/hookrail/plugin/dist/guard/guard.cjs'), 'exports.run = () => {};');
    expect(selfTest(project).found).toEqual(['problem guard-altered', 'problem wrong-verdict', 'problem undo-broken']);

    project.run('init', '--yes');
    expect(selfTest(project)).toMatchObject({
      scope: 'project',
      found: expect.arrayContaining(['advice installed-twice']),
    });
  });
});
