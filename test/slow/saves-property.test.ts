import fc from 'fast-check';
import { expect, test } from 'vitest';
import { savingProject, treeAt } from '../support/saves.ts';

// These commands really run. Every path in them is one of those below, inside a tree that the test has just made.

const committed = { '.gitignore': 'data/\n*.log\n', 'src/a.txt': 'committed a', 'src/b.txt': 'committed b' };
const unsaved = ['src/a.txt', 'src/new.txt', 'plan é.txt', 'data/x.txt', 'data/deep/y.log', 'build/z.txt'];

const file = fc.constantFrom(...unsaved, 'src/b.txt', 'fresh.txt', 'link').map((name) => `'${name}'`);
const folder = fc.constantFrom('src', 'data', 'data/deep', 'build', 'other');
const text = fc.nat().map((number) => `text-${number}`);
const line = (words, ...holes) => fc.tuple(...holes).map((values) => String.raw(words, ...values));

const command = fc.oneof(
  line`rm -f ${file}`,
  line`rm -rf ${folder}`,
  line`rm -rf ${folder}/*`,
  line`rm -f ${folder}/*.txt`,
  line`mv ${file} ${fc.oneof(file, folder)}`,
  line`mv ${folder} ${folder}`,
  line`cp ${file} ${fc.oneof(file, folder)}`,
  line`cp -R ${folder}/. ${folder}`,
  line`cp -R ${folder} ${folder}`,
  line`(cd ${folder} && ls | xargs rm -rf)`,
  line`truncate -s 0 ${file}`,
  line`git rm -qrf ${fc.oneof(file, folder)}`,
  line`ln -sf ${file} ${file}`,
  line`echo ${text} > ${file}`,
  line`echo ${text} | tee ${file}`,
  line`sed -i.bak s/^/${text}/ ${file}`,
  line`find ${folder} -name '*.${fc.constantFrom('txt', 'log')}' -delete`,
  line`find ${folder} -type f | xargs rm -f`,
  line`(cd ${folder} && rm -f ./*.txt)`,
  line`git checkout -- ${fc.oneof(file, folder)}`,
  line`git clean ${fc.constantFrom('-f', '-fd', '-fdx', '-fdX')}`,
  fc.constantFrom('git reset --hard', 'git reset --merge', 'git add -A'),
);
const call = fc.array(command, { minLength: 1, maxLength: 2 }).map((commands) => commands.join('; '));

const textsIn = (root) =>
  Object.values(treeAt(root)).flatMap((entry) => (entry.startsWith('->') ? [] : entry.slice(entry.indexOf(' ') + 1)));

function start() {
  const files = Object.fromEntries(unsaved.map((name) => [name, `unsaved ${name}`]));
  return savingProject({ committed, files, setUp: 'chmod 700 build/z.txt; ln -s data/x.txt link' });
}

/** Every question is answered with yes. */
function run(project, commands) {
  const { decision } = project.guard(commands);
  if (decision !== 'deny') project.sh(`set +e; ${commands}; true`);
}

const numRuns = Number(process.env.RUNS ?? 50);
const calls = fc.array(call, { minLength: 1, maxLength: 6, size: 'max' });

test('with no checkpoint, whatever was on the disk between calls is still there or comes back from a save', async () => {
  const property = fc.asyncProperty(calls, async (sequence) => {
    const project = start();
    const missing = new Set();
    for (const each of sequence) {
      for (const content of textsIn(project.root)) missing.add(content);
      run(project, each);
    }
    for (const content of [...Object.values(committed), ...textsIn(project.root)]) missing.delete(content);
    for (const { id } of project.saves()) {
      expect((await project.undo([id], {})).status).toBe(0);
      for (const content of textsIn(project.root)) missing.delete(content);
    }
    expect([...missing]).toEqual([]);
  });
  await fc.assert(property, { numRuns });
}, 600_000);

test('after a prompt, --since puts every unsaved file back as it was', async () => {
  const property = fc.asyncProperty(calls, async (sequence) => {
    const project = start();
    const { '.gitignore': _, 'src/b.txt': __, ...before } = treeAt(project.root);
    project.prompt();
    for (const each of sequence) run(project, each);
    await project.undo();
    expect(treeAt(project.root)).toMatchObject(before);
  });
  await fc.assert(property, { numRuns });
}, 600_000);
