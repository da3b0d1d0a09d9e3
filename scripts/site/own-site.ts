import { resolve } from '../../hooks/paths/paths.ts';
import { currentUser, nodeFiles } from './node-files.ts';
import type { Site } from './site.ts';
import { siteFor } from './site-for.ts';

/** The install that this process's guard belongs to. `folder` is where work started. */
export function siteOf(guardDir: string, folder: string): Site {
  return siteFor(resolve('/', guardDir), resolve('/', folder), currentUser(), nodeFiles);
}
