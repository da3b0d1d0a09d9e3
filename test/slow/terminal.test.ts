import { describe, expect, test } from 'vitest';
import which from 'which';
import { cli, type Project, scratchProject, snapshot } from '../support/project.ts';
import { config, installed } from '../support/steps.ts';
import { openTerminal } from '../support/terminal.ts';

/** Runs the CLI in a terminal. Each step waits for a text, then presses keys. */
async function drive(project: Project, args: string[], steps: [shown: string, ...keys: string[]][]): Promise<string> {
  const terminal = openTerminal(project, [process.execPath, cli, ...args]);
  for (const [shown, ...keys] of [...steps, ['exit ']]) {
    await terminal.waitFor(shown);
    for (const key of keys) terminal.press(key);
  }
  return terminal.screen();
}

const files = {
  '.env.example': 'APP_DB=postgres://db/app\n',
  'package.json': '{"devDependencies": {"markdownlint-cli": "1"}}',
};

describe.skipIf(!which.sync('tmux', { nothrow: true }))('in a terminal (needs tmux)', () => {
  test('init asks, shows the plan, installs and tests', async () => {
    const project = scratchProject(files);
    const screen = await drive(
      project,
      ['init'],
      [
        ['Preset', 'Enter'],
        ['Guards', 'Up', 'Up', 'Space', 'Enter'],
        ['Read-only agents', 'Space', 'Enter'],
        ['PostgreSQL (see .env.example)', 'Enter'],
        ['APP_DB', 'Enter'],
        ['Run markdownlint', 'y'],
        ['Make these changes?', 'y'],
      ],
    );
    expect(screen).toMatch(/create {2}CLAUDE\.md.*Make these changes.*\S.*exit 0/s);
    expect(JSON.parse(project.read(config))).toMatchObject({
      preset: 'standard',
      rules: { 'infra/*': 'off' },
      analysts: { 'db-reader': { engine: 'postgres', urlEnv: 'APP_DB' } },
      lint: [{ path: '**/*.md' }],
      readOnly: { 'code-reviewer': {} },
    });
    expect(project.has('.claude/agents/code-reviewer.md')).toBe(true);
  });

  test.each(['C-c', 'C-d', 'Escape', 'n'])('%s at the last question writes nothing', async (key) => {
    const project = scratchProject();
    const screen = await drive(
      project,
      ['init', '--preset', 'standard'],
      [
        ['Guards', 'Enter'],
        ['Read-only agents', 'Enter'],
        ['Which database', 'Enter'],
        ['Make these changes?', key],
      ],
    );
    expect(screen).toMatch(/Nothing was written.*exit 2/s);
    expect(snapshot(project.root)).toEqual({});
  });

  test('Ctrl-C at the first question writes nothing', async () => {
    const project = scratchProject();
    expect(await drive(project, ['init'], [['Preset', 'C-c']])).toContain('exit 2');
    expect(snapshot(project.root)).toEqual({});
  });

  test('add analyst asks for what the flags leave open', async () => {
    const project = installed(files);
    await drive(
      project,
      ['add', 'analyst'],
      [
        ['Database', 'Down', 'Enter'],
        ['Variable', 'SALES_URL', 'Enter'],
        ['Name', 'sales', 'Enter'],
        ['schema summary', 'Enter'],
        ['Make these changes?', 'Enter'],
      ],
    );
    expect(JSON.parse(project.read(config)).analysts).toEqual({ sales: { engine: 'mysql', urlEnv: 'SALES_URL' } });
  });
});
