import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import which from 'which';
import { startApi } from '../../cli/self-test/session/api.ts';
import { runSession, scratchEnvironment } from '../../cli/self-test/session/claude.ts';
import { bash, subagent } from '../../cli/self-test/session/script.ts';
import { claudeBinary, claudeVersions } from '../../tools/on-demand.ts';
import { skill } from '../support/claude.ts';
import { configure, logOf } from '../support/hook.ts';
import { installedOnce, writeFile } from '../support/installed.ts';
import { openTerminal } from '../support/terminal.ts';

// The guard answers `ask` in every permission mode. That is safe only while Claude Code behaves as it does here.

const installed = installedOnce();
const bypass = ['--permission-mode', 'bypassPermissions'];
const isRoot = process.getuid?.() === 0;
const calls = [bash('touch unjudged'), bash('touch asked')];
const threads = { 'the main thread': calls, 'a subagent': [subagent('general-purpose', calls)] };

function asking(decision = 'ask') {
  const project = installed();
  configure(project, {
    custom: [{ id: 'maybe', command: 'touch asked', decision, reason: 'A person decides.' }],
  });
  return project;
}

describe.each(Object.values(claudeVersions))('a question under bypassPermissions, on %s', (version) => {
  let folder = '';
  let claude = '';
  beforeAll(async () => {
    claude = await claudeBinary(version);
    if (!isRoot) return;
    // Claude Code refuses this mode to root, so `nobody` gets a copy of it, and the scratch folders.
    folder = mkdtempSync(join(tmpdir(), 'hookrail-nobody-'));
    copyFileSync(claude, join(folder, 'claude.exe'));
    claude = join(folder, 'claude');
    const asNobody = 'setpriv --reuid nobody --regid "$(id -g nobody)" --clear-groups';
    writeFile(claude, `#!/bin/sh\nchown -R nobody "$SCRATCH" "$TMPDIR"\nexec ${asNobody} "$0.exe" "$@"\n`, 0o755);
    execFileSync('chmod', ['755', folder]);
  });
  afterAll(() => folder && rmSync(folder, { recursive: true }));

  test.each(Object.keys(threads))('is refused under -p, in %s', async (thread) => {
    const project = asking();
    const { root, home } = project;
    const options = { cwd: root, home, allowedTools: [], flags: bypass, env: { SCRATCH: dirname(root) } };
    const session = await runSession(claude, { ...options, steps: threads[thread] });
    expect(session.failure, session.stderr).toBeUndefined();
    expect(logOf(project).at(-1)).toMatchObject({ cmd: 'touch asked', decision: 'ask' });
    expect(['unjudged', 'asked'].filter(project.has)).toEqual(['unjudged']);
  });

  test('is deferred under -p if the config says so', async () => {
    const project = asking('defer');
    const { root, home } = project;
    const { stdout } = await runSession(claude, {
      cwd: root,
      home,
      flags: bypass,
      env: { SCRATCH: dirname(root) },
      steps: calls,
    });
    expect(stdout).toContain('tool_deferred');
    expect(['unjudged', 'asked'].filter(project.has)).toEqual(['unjudged']);
  });

  test.runIf(version === claudeVersions.current)("is refused under -p, in a skill's inline command", async () => {
    const project = asking();
    const { root, home } = project;
    const steps = [skill(project, 'first', 'touch unjudged'), skill(project, 'second', 'touch asked')];
    await runSession(claude, {
      cwd: root,
      home,
      allowedTools: [],
      flags: bypass,
      env: { SCRATCH: dirname(root) },
      steps,
    });
    expect(logOf(project).at(-1)).toMatchObject({ cmd: 'touch asked', decision: 'ask' });
    expect(['unjudged', 'asked'].filter(project.has)).toEqual(['unjudged']);
  });

  const hasTmux = which.sync('tmux', { nothrow: true });
  const inTerminal = [...Object.keys(threads).map((thread) => [thread, 'ask']), ['the main thread', 'defer']];
  test.runIf(hasTmux).each(inTerminal)('waits for the user in a terminal, in %s, for %s', async (thread, decision) => {
    const project = asking(decision);
    const api = await startApi(threads[thread]);
    onTestFinished(api.close);
    const env = {
      ...scratchEnvironment(project.home, project.home),
      ANTHROPIC_API_KEY: 'dummy',
      ANTHROPIC_BASE_URL: api.url,
      SCRATCH: dirname(project.root),
    };
    const answered = {
      hasCompletedOnboarding: true,
      bypassPermissionsModeAccepted: true,
      customApiKeyResponses: { approved: ['dummy'], rejected: [] },
      projects: { [project.root]: { hasTrustDialogAccepted: true } },
    };
    writeFile(join(env.CLAUDE_CONFIG_DIR, '.claude.json'), JSON.stringify(answered));
    const terminal = openTerminal(project, [claude, api.prompt, ...bypass], env);
    if (version === claudeVersions.old) {
      await terminal.waitFor('Unknown hook event');
      await terminal.pressUntil('1', () => !terminal.screen().includes('1. Continue') || project.has('unjudged'));
    }
    await terminal.waitFor('A person decides.');
    await terminal.waitFor('Do you want to proceed?');
    expect(['unjudged', 'asked'].filter(project.has)).toEqual(['unjudged']);
    // A dialog ignores keys for its first moments, and Claude Code quits at the second Ctrl-C in a row.
    await terminal.pressUntil('Enter', () => project.has('asked'));
    await expect
      .poll(() => logOf(project).at(-1), { timeout: 30_000 })
      .toMatchObject({ cmd: 'touch asked', approved: true });
    await terminal.pressUntil('C-c', () => /exit \d+$/m.test(terminal.screen()));
  });
});
