import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { configure, hook } from '../../support/hook.ts';
import { installedOnce } from '../../support/installed.ts';
import { checkout, snapshot } from '../../support/project.ts';

const installed = installedOnce();

function blog(files, linter = { run: ['markdownlint', '{file}'] }) {
  const project = installed();
  project.env.PATH = join(checkout, 'node_modules/.bin') + delimiter + project.env.PATH;
  configure(project, { lint: [{ path: 'content/**/*.md', ...linter }] });
  for (const [name, text] of Object.entries(files)) project.write(name, text);
  return {
    project,
    write: (name, content) => hook(project, { tool: 'Write', input: { file_path: project.path(name), content } }),
    edit: (name, old_string, new_string) =>
      hook(project, { tool: 'Edit', input: { file_path: project.path(name), old_string, new_string } }),
  };
}

test("denies with the linter's message under the real name, and leaves nothing behind", async () => {
  const { project, write } = blog({ 'content/a.md': '# A\n' });
  const before = snapshot(project.path('content'));
  const { decision, reason } = await write('content/new/my $post.md', '# Title\n\n### Skipped\n');
  expect([decision, reason]).toEqual([
    'deny',
    expect.stringMatching(/lint\/problems.*\ncontent\/new\/my \$post\.md:3.*MD001/s),
  ]);
  expect([snapshot(project.path('content')), project.has('content/new')]).toEqual([before, false]);
  expect((await write('content/b.md', '# Title\n')).decision).toBe('pass');
  expect((await write('notes.md', '### Skipped')).decision).toBe('pass');
});

test("uses the project's linter config, also one that names the file", async () => {
  const { write } = blog({ '.markdownlint.json': '{"MD001":false}', '.markdownlintignore': 'content/legacy.md\n' });
  expect((await write('content/a.md', '# Title\n\n### Skipped\n')).decision).toBe('pass');
  expect((await write('content/a.md', 'no heading')).decision).toBe('deny');
  expect((await write('content/legacy.md', 'no heading')).decision).toBe('pass');
});

test('judges an edit by its result, and never blocks one that leaves a failing file no worse', async () => {
  const { edit } = blog({
    'content/ok.md': '# A\r\n\r\ntext\r\n',
    'content/bad.md': '# A\n\n### B\n\ntext \n\nmore \n',
  });
  expect((await edit('content/ok.md', '\ntext', '\n### $& B')).reason).toContain('MD001');
  expect((await edit('content/bad.md', '### B', '## B')).decision).toBe('pass');
  expect((await edit('content/bad.md', 'text', 'words')).decision).toBe('pass');
  expect((await edit('content/bad.md', 'more \n', 'more \n\n\n\n#C\n')).decision).toBe('deny');
});

test('cuts a long report, and can lint standard input', async () => {
  const { reason } = await blog({}, { run: ['markdownlint', '--stdin'] }).write(
    'content/a.md',
    `# A\n\n${'text \n'.repeat(500)}`,
  );
  expect(reason).toMatch(/MD009.*… and \d+ more lines/s);
  expect(reason.length).toBeLessThan(3000);
});

test.each([
  [{ run: ['no-such-linter', '{file}'] }, 'is not installed'],
  [{ run: ['npx', 'no-such-linter-anywhere', '{file}'] }, 'is not installed'],
  [{ run: ['sh', '-c', 'sleep 20; true'], timeoutSeconds: 1 }, 'did not finish within 1 second'],
])('%j gives a clear message', async (linter, message) => {
  expect((await blog({}, linter).write('content/a.md', '# A\n')).reason).toMatch(
    new RegExp(`lint/cannot-run.*${message}`, 's'),
  );
});
