import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { files } from '../../package.json';
import { judge } from '../offline/install/steps.ts';
import { checkout, type Project, scratchProject } from '../support/project.ts';

/** Sets a project up through npx, removes the package, and asks the installed hook. */
async function expectCleanInstall(project: Project, spec: string, cache: string): Promise<void> {
  const { stdout: npmrc } = await execa('npm', ['config', 'get', 'userconfig']);
  const env = {
    HOME: project.home,
    CLAUDE_CONFIG_DIR: undefined,
    npm_config_userconfig: npmrc,
    npm_config_cache: cache,
  };
  const npx = (...args: string[]) =>
    execa('npx', ['--yes', '--package', spec, 'hookrail', ...args], { cwd: project.root, env });
  await npx('init', '--yes');
  await npx('add', 'analyst', 'shop', '--file', 'shop.db', '--yes');
  await npx('self-test');
  rmSync(cache, { recursive: true });
  expect(project.has('.claude/hooks/hookrail/THIRD-PARTY-NOTICES.txt')).toBe(true);
  expect(judge(project, `sqlite3 -readonly -safe shop.db 'SELECT 1'`, 'shop')).toMatchObject({ status: 0, stdout: '' });
  expect(judge(project, `sqlite3 shop.db 'DELETE FROM orders WHERE 1 = 1'`).stdout).toContain('Denied by sql/');
}

test('the packed tarball installs a guard that outlives it', async () => {
  const project = scratchProject({ 'shop.db': '' });
  // npm 10 runs `prepare` despite --ignore-scripts, which would rebuild dist under the other tests.
  const copy = join(project.home, 'package');
  for (const path of [...files, 'package.json'].filter((path) => existsSync(join(checkout, path)))) {
    cpSync(join(checkout, path), join(copy, path), { recursive: true });
  }
  await execa('npm', ['pkg', 'delete', 'scripts.prepare'], { cwd: copy });
  const { stdout } = await execa('npm', ['pack', '--silent'], { cwd: copy });
  await expectCleanInstall(project, join(copy, stdout), join(project.home, 'npm'));
});

// This one downloads every devDependency, to build the last commit.
test.runIf(process.env.CI)('so does a git URL', { timeout: 600_000 }, async () => {
  const project = scratchProject({ 'shop.db': '' });
  await expectCleanInstall(project, `git+file://${checkout}`, join(project.home, 'npm'));
});
