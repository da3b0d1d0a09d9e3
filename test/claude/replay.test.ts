import { expect, test } from 'vitest';
import { bash, subagent } from '../../cli/self-test/session/script.ts';
import { claude } from '../support/claude.ts';
import { scratchProject } from '../support/project.ts';

const analyst = '---\nname: db-reader\ndescription: Reads\ntools: Bash\n---\nRead.\n';

test('replay finds and reads what Claude Code wrote, with its subagents and the files as they were', async () => {
  const project = scratchProject({
    'package.json': '{ "version": "1.0.0", "dependencies": { "ms": "1.0" } }\n',
    '.env': 'MODE=trial\n',
    '.claude/agents/db-reader.md': analyst,
  });
  const file_path = project.path('package.json');
  const edit = (from, to) => ({ tool: 'Edit', input: { file_path, old_string: from, new_string: to } });
  const { calls } = await claude({
    cwd: project.root,
    home: project.home,
    allowedTools: ['Bash', 'Agent', 'Read', 'Edit', 'Write'],
    steps: [
      bash('cat .env'),
      { tool: 'Read', input: { file_path } },
      edit('1.0.0', '1.0.1'),
      edit('"1.0"', '"2.0"'),
      edit('no such text', 'x'),
      { tool: 'Write', input: { file_path: project.path('ui/package.json'), content: '{"dependencies":{"ky":"1"}}' } },
      { tool: 'Bash', input: {} },
      subagent('db-reader', [bash('touch marker')]),
    ],
  });
  project.write('package.json', '{}');
  const { stdout, stderr } = project.run('replay', '--json');
  const stops = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(stderr).toBe('');
  expect(stops.map(({ id, rule, agent }) => [id, rule, agent])).toEqual([
    [calls[0].id, 'secrets/read', null],
    [calls[3].id, 'manifests/change', null],
    [calls[5].id, 'manifests/change', null],
    [calls[7].subagent.calls[0].id, expect.stringMatching(/^read-only\//), 'db-reader'],
  ]);
});

test('a main thread that ran as an agent is judged as that agent', async () => {
  const project = scratchProject({ '.claude/agents/db-reader.md': analyst });
  await claude({ cwd: project.root, home: project.home, agent: 'db-reader', steps: [bash('touch marker')] });
  expect(JSON.parse(project.run('replay', '--json').stdout)).toMatchObject({ decision: 'deny', agent: 'db-reader' });
});
