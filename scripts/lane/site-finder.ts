import type { Files } from '../../hooks/model/host.ts';
import { engineFolder, guardFolder } from '../site/guard-files.ts';
import { findRoot } from '../site/policy.ts';
import { realSite, type Site, type User } from '../site/site.ts';
import { siteFor } from '../site/site-for.ts';
import { newBudget } from './budget.ts';
import { type AsyncFiles, withFileView } from './file-view.ts';

/** The mod is that of the plugin, or of a project or user install. */
export function guardDirOf(pluginRoot: string): string {
  const isInstall = pluginRoot.endsWith(`/${engineFolder}`);
  return isInstall ? pluginRoot.slice(0, -engineFolder.length) + guardFolder : `${pluginRoot}/dist/guard`;
}

/**
 * Gives each call the site as it is then. Outside a project install, a new config or repository moves the project
 * root. The rest of the site is looked up again only if it has.
 */
export async function siteFinder(
  projectDir: string,
  user: User,
  guardDir: string,
  files: AsyncFiles,
): Promise<(view: Files) => Site> {
  const siteIn = (view: Files): Site => realSite(siteFor(guardDir, projectDir, user, view), view);
  const first = await withFileView(files, newBudget(), (view) => ({
    root: findRoot(projectDir, user, view),
    site: siteIn(view),
  }));
  const staysPut = first.site.scope === 'project';
  return (view) => (staysPut || findRoot(projectDir, user, view) === first.root ? first.site : siteIn(view));
}
