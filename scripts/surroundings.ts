import type { Host } from '../hooks/host.ts';
import { realPathOf } from '../hooks/locate.ts';
import { resolve } from '../hooks/paths.ts';
import type { Surroundings } from '../hooks/rule.ts';
import { loadConfig } from './policy.ts';
import type { Site } from './site.ts';

/** What the engine needs to judge calls at a site. `temp` is the value of TMPDIR, if it has one. */
export function surroundingsAt(site: Site, host: Host, temp: string | undefined): Surroundings {
  const real = (path: string): string => realPathOf(path, host);
  const place = {
    root: real(site.root),
    home: real(site.home),
    userDir: real(site.userDir),
    guardDir: real(site.guardDir),
    temp: resolve('/', temp || '/tmp'),
  };
  return { host, place, config: loadConfig(site, host) };
}
