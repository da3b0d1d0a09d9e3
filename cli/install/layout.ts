import { existsSync } from 'node:fs';
import { UserError } from '../../hooks/model/user-error.ts';
import { dirname, join } from '../../hooks/paths/paths.ts';
import type { InstallScope } from '../../scripts/claude/handlers.ts';
import { currentUser, nodeFiles } from '../../scripts/site/node-files.ts';
import { findRoot } from '../../scripts/site/policy.ts';
import { projectSite, type Site, userSite } from '../../scripts/site/site.ts';
import { workingFolder } from '../context.ts';

/** An install that hookrail writes itself, and the rest of its files. */
export interface Layout extends Site {
  scope: InstallScope;
  /** The `.claude` folder. */
  folder: string;
  guidanceFile: string;
  settingsFile: string;
  localSettingsFile: string;
  ignoreFile: string;
}

export interface ChangeOptions {
  cwd: string;
  scope?: InstallScope;
  yes?: boolean;
  dryRun?: boolean;
}

export const agentFile = (layout: Layout, name: string): string => join(layout.folder, 'agents', `${name}.md`);
export const schemaPath = (name: string): string => `hookrail-schemas/${name}.md`;

export function layoutFor({ cwd, scope = 'project' }: ChangeOptions): Layout {
  const user = currentUser();
  const root = findRoot(workingFolder(cwd), user, nodeFiles);
  const site = scope === 'user' ? userSite(root, user) : projectSite(root, user);
  const folder = dirname(site.configFile);
  if (scope === 'project' && nodeFiles.realPath(user.home) === root) {
    throw new UserError(`${root} is your home folder. Run this in a project, or add --scope user for all of them.`);
  }
  return {
    ...site,
    scope,
    folder,
    guidanceFile: join(scope === 'user' ? folder : root, 'CLAUDE.md'),
    settingsFile: join(folder, 'settings.json'),
    localSettingsFile: join(folder, 'settings.local.json'),
    ignoreFile: join(folder, '.gitignore'),
  };
}

export function installedLayout(options: ChangeOptions): Layout {
  const layout = layoutFor(options);
  if (existsSync(layout.guardDir) || existsSync(layout.configFile)) return layout;
  const other = layout.scope === 'project' ? ', or add --scope user for a user install' : ' --scope user';
  throw new UserError(`hookrail is not installed in ${layout.folder}. Run hookrail init${other}.`);
}
