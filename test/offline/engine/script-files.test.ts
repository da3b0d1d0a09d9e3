import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { judge } from '../../../hooks/judge.ts';
import { gitAnswers } from '../../../scripts/saves/discards.ts';
import { makeRoot, surroundings } from '../../support/engine.ts';

const wipe = "await pool.query('DELETE FROM orders');\n";

function ruleFor(command, files, added = []) {
  const root = makeRoot(files);
  for (const args of [['init', '--quiet'], ...added.map((file) => ['add', file])])
    execFileSync('git', args, { cwd: root });
  const around = surroundings(root);
  return judge(
    { tool: 'Bash', input: { command }, cwd: root },
    { ...around, host: { ...around.host, git: gitAnswers } },
  ).rule;
}

test.each([
  ['node scripts/reset.js', 'scripts/reset.js', wipe],
  ['node each.js', 'each.js', `for (const table of tables) await pool.query(\`DELETE FROM \${table}\`);\n`],
  ['npx tsx seed.ts', 'seed.ts', 'await prisma.order.deleteMany();\n'],
  ['node sync.js', 'sync.js', 'await sequelize.sync({ force: true });\n'],
  ['uv run python fix.py', 'fix.py', 'Base.metadata.drop_all(engine)\n'],
  ['cd jobs && python3 load.py', 'jobs/load.py', 'cur.execute(f"TRUNCATE {name}")\n'],
])('%s asks until git is given the script', (command, file, code) => {
  expect(ruleFor(command, { [file]: code })).toBe('sql/reset');
  expect(ruleFor(command, { [file]: code }, [file])).toBeUndefined();
});

test.each([
  ['picks its rows', 'a.js', "await pool.query('DELETE FROM orders WHERE id = $1', [id]);\n"],
  ['works on a file', 'a.js', `import { DatabaseSync } from 'node:sqlite';\n${wipe}`],
  ['is a server', 'a.js', `app.post('/reset', async () => { ${wipe} });\napp.listen(3000);\n`],
  ['is a test', 'a.test.js', wipe],
  ['is built', 'dist/a.js', wipe],
  ['is too big to read', 'a.js', ' '.repeat(9_000_000)],
])('a new script that %s passes', (_, file, code) => {
  expect(ruleFor(`node ${file}`, { '.gitignore': 'dist\n', [file]: code })).toBeUndefined();
});
