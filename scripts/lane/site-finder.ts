import type { Files } from '../../hooks/model/host.ts';
import { findRoot } from '../site/policy.ts';
import { pluginSite, realSite, type Site, type User } from '../site/site.ts';
import { newBudget } from './budget.ts';
import { type AsyncFiles, withFileView } from './file-view.ts';

/**
 * Gives each call the site as it is then, since a new config or repository moves the project root. The symlinks of the
 * site's folders are followed again only if the root has moved.
 */
export async function siteFinder(
  projectDir: string,
  user: User,
  pluginRoot: string,
  files: AsyncFiles,
): Promise<(view: Files) => Site> {
  const siteAt = (root: string, view: Files): Site => realSite(pluginSite(root, user, pluginRoot), view);
  const first = await withFileView(files, newBudget(), (view) => {
    const root = findRoot(projectDir, user, view);
    return { root, site: siteAt(root, view) };
  });
  return (view) => {
    const root = findRoot(projectDir, user, view);
    return root === first.root ? first.site : siteAt(root, view);
  };
}
