import { existsSync, realpathSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { UserError } from '../hooks/model/user-error.ts';
import { ancestors, dirname, join, resolve } from '../hooks/paths/paths.ts';
import { currentUser, nodeFiles } from '../scripts/site/node-files.ts';
import { engineParts } from '../scripts/site/parts.ts';
import { findRoot } from '../scripts/site/policy.ts';
import { pluginSite, projectSite, type Site, userSite } from '../scripts/site/site.ts';

/** The source file and its bundle both sit one folder below the package root. */
export const packageRoot = dirname(dirname(fileURLToPath(import.meta.url)));

/** The guard's own bundles, each loaded on need. */
export const guardParts = engineParts((name) =>
  createRequire(import.meta.url)(`${packageRoot}/dist/guard/${name}.cjs`),
);

/** The real path of `--cwd`. */
export function workingFolder(option: string): string {
  if (!statSync(option, { throwIfNoEntry: false })?.isDirectory()) throw new UserError(`${option} is not a folder.`);
  return resolve('/', realpathSync(option));
}

/** The install that guards a folder: the nearest project install, else the user's, else the plugin's defaults. */
export function findSite(cwd: string): Site {
  const user = currentUser();
  const isInstalled = (site: Site): boolean => existsSync(site.guardDir);
  const project = ancestors(cwd)
    .filter((folder) => join(folder, '.claude') !== user.userDir)
    .map((folder) => projectSite(folder, user))
    .find(isInstalled);
  if (project) return project;
  const root = findRoot(cwd, user, nodeFiles);
  return [userSite(root, user)].find(isInstalled) ?? pluginSite(root, user, packageRoot);
}
