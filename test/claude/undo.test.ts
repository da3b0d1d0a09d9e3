import { expect, test } from 'vitest';
import { bash } from '../../cli/self-test/session/script.ts';
import { claude } from '../support/claude.ts';
import { checkout, scratchProject } from '../support/project.ts';
import { treeAt } from '../support/saves.ts';

const files = {
  '.gitignore': 'uploads/\n',
  'tidy.py': "import shutil\nshutil.rmtree('up' + 'loads')\nopen('plan.md', 'w').close()\n",
  'plan.md': 'the plan\n',
  'uploads/請求書.pdf': 'the only copy\n',
};

test.each(['project', 'user', 'plugin'])('%s: what a Python script and rm destroy comes back', async (install) => {
  const project = scratchProject({ ...files, '../home/letters/a.txt': 'a letter\n' });
  if (install !== 'plugin') project.run('init', '--yes', '--scope', install);
  const work = () => Object.entries(treeAt(project.root)).filter(([name]) => !name.startsWith('.claude/'));
  const before = work();
  const { calls, stdout } = await claude({
    cwd: project.root,
    home: project.home,
    pluginDir: install === 'plugin' ? checkout : undefined,
    steps: [bash('python3 tidy.py'), bash(`rm ${project.home}/letters/a.txt`)],
    flags: ['--add-dir', project.home],
  });
  expect(calls.map(({ isError, text }) => isError && text)).toEqual([false, false]);
  expect(['uploads', '../home/letters/a.txt'].map(project.has)).toEqual([false, false]);
  expect(stdout).toContain('hookrail saved 1 older file');
  expect(project.run('log').stdout).toMatch(/rm .*a\.txt {2}\[saved: \w+\]/);
  expect(project.run('undo', '--since', '1h', '--yes').status).toBe(0);
  expect(work()).toEqual(before);
  expect(project.read('../home/letters/a.txt')).toBe('a letter\n');
});
