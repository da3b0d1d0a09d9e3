import type { Files } from '../../hooks/model/host.ts';
import { dirname, isInside } from '../../hooks/paths/paths.ts';
import { repositoryOf } from '../../hooks/paths/repository.ts';
import { clonedSite, keptSite } from './clone.ts';
import { guardFolder } from './guard-files.ts';
import { findRoot } from './policy.ts';
import { pluginSite, type Site, type User, userSite } from './site.ts';

/** The install that a running guard belongs to, which follows from where its files are. `start` is where work started. */
export function siteFor(guardDir: string, start: string, user: User, files: Files): Site {
  const holder = dirname(dirname(guardDir));
  const root = (): string => findRoot(start, user, files);
  if (guardDir.endsWith('/dist/guard')) return sharingLog(pluginSite(root(), user, holder), files);
  if (!guardDir.endsWith(`/${guardFolder}`)) {
    const kept = keptSite(repositoryOf(start, files)?.root ?? start, user, files);
    return kept ?? { ...pluginSite(root(), user, holder), guardDir };
  }
  if (holder === user.userDir || files.realPath(holder) === files.realPath(user.userDir))
    return sharingLog(userSite(root(), user), files);
  const site = clonedSite(dirname(holder), user, files);
  if (isInside(start, site.root)) return site;
  // A linked worktree can be guarded by the main checkout's install.
  const repository = repositoryOf(start, files);
  return repository && !isInside(repository.gitDir, repository.root) ? { ...site, root: repository.root } : site;
}

/** Where a clone has an install of its own, all that guard it write to one log. */
function sharingLog(site: Site, files: Files): Site {
  return { ...site, logFile: keptSite(site.root, site, files)?.logFile ?? site.logFile };
}
