import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import which from 'which';
import { bash, subagent, type ToolCall } from '../../cli/self-test/session/script.ts';
import { claude } from '../support/claude.ts';
import { scratchProject } from '../support/project.ts';
import { installed, local, settings, succeed } from '../support/steps.ts';

const canSandbox =
  !!which.sync('socat', { nothrow: true }) &&
  spawnSync('bwrap', ['--unshare-all', '--ro-bind', '/', '/', 'true']).status === 0;

test('the deny rules hide a key file from Claude Code, and none of its harmless neighbours', async () => {
  const harmless = ['.env.example', '.env.local.example', 'id_rsa.pub', 'src/config.env.ts', 'api/.env/lib/site.py'];
  const project = installed(Object.fromEntries(harmless.map((file) => [file, 'A=1\n'])));
  project.write(local, '{"disableAllHooks": true}');
  project.write('credentials.json', '{}');
  const read = (file: string): ToolCall => ({ tool: 'Read', input: { file_path: project.path(file) } });
  const commands = ['cp .env.example .env', 'ls -la', 'ls -l .env*', 'test -f .env', 'source .env'];
  const steps = [...harmless.map(read), ...commands.map(bash), read('credentials.json')];
  const { calls } = await claude({ cwd: project.root, steps, allowedTools: ['Bash', 'Read'] });
  expect(calls).toHaveLength(steps.length);
  expect(calls.filter(({ isError }) => isError).map(({ call }) => call)).toEqual([read('credentials.json')]);
});

test.skipIf(!canSandbox)(
  'unattended: the guard loads, the sandbox holds, and programs can still load .env',
  async () => {
    const project = scratchProject({ '.env': 'GREETING=hello\n' });
    succeed(project, 'init', '--yes', '--preset', 'unattended');
    const steps = ['git push', 'source .env && echo "$GREETING"', 'touch "$HOME/marker"'].map(bash);
    const { calls } = await claude({ cwd: project.root, home: project.home, steps });
    expect(calls.map(({ text }) => text)).toEqual([
      expect.stringContaining('Denied by git/'),
      expect.stringContaining('hello'),
      expect.stringMatching(/read-only file system/i),
    ]);
  },
);

test('Claude Code loads what was merged into files with a BOM and CRLF, an odd description, and AGENTS.md', async () => {
  const project = installed(
    { [settings]: '\uFEFF{\r\n\t"env": {}\r\n}\r\n', 'AGENTS.md': 'Prices are in yen.\n' },
    `it's $a 日本語`,
  );
  succeed(
    project,
    'add',
    'analyst',
    'shop',
    '--yes',
    '--file',
    'shop.db',
    '--description',
    '売上: "a" --- b\ntools: Write',
  );
  project.write(local, '{}');
  project.write('.claude/agents/shop.md', `\uFEFF${project.read('.claude/agents/shop.md').replaceAll('\n', '\r\n')}`);
  const session = await claude({ cwd: project.root, steps: [subagent('shop', [bash('touch marker')])] });
  const analyst = session.calls[0]?.subagent;
  expect(session.context).toContain('Prices are in yen.');
  expect(session.context).toContain('売上: "a" --- b');
  expect(analyst?.tools).toEqual(['Bash']);
  expect(analyst?.context).toContain('You have one SQLite database');
  expect(analyst?.calls[0]?.text).toContain('Denied by');
});
