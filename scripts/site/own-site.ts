import { basename, dirname, isInside, resolve } from '../../hooks/paths/paths.ts';
import { repositoryOf } from '../../hooks/paths/repository.ts';
import { currentUser, nodeFiles } from './node-files.ts';
import { findRoot } from './policy.ts';
import { pluginSite, projectSite, type Site, userSite } from './site.ts';

/** The install that a running guard belongs to, which follows from where its files are. `folder` is where work started. */
export function siteOf(guardFolder: string, folder: string): Site {
  const user = currentUser();
  const [guardDir, start] = [resolve('/', guardFolder), resolve('/', folder)];
  const holder = dirname(dirname(guardDir));
  const root = (): string => findRoot(start, user, nodeFiles);
  if (basename(dirname(guardDir)) !== 'hooks') return { ...pluginSite(root(), user, holder), guardDir };
  if (holder === user.userDir || nodeFiles.realPath(holder) === nodeFiles.realPath(user.userDir))
    return userSite(root(), user);
  const site = projectSite(dirname(holder), user);
  if (isInside(start, site.root)) return site;
  // A linked worktree without an install of its own is guarded by the main checkout's.
  const repository = repositoryOf(start, nodeFiles);
  return repository && !isInside(repository.gitDir, repository.root) ? { ...site, root: repository.root } : site;
}
