import type { Context } from '../../hooks/config/schema.ts';
import type { Host } from '../../hooks/model/host.ts';
import { resolve } from '../../hooks/paths/paths.ts';
import { loadConfig } from './policy.ts';
import type { Site } from './site.ts';

/** What the engine needs to judge calls at a site whose folders are real paths. `temp` is the value of TMPDIR. */
export function surroundingsAt(site: Site, host: Host, temp: string | undefined): Context {
  const { root, home, userDir, guardDir } = site;
  const place = { root, home, userDir, guardDir, temp: resolve('/', temp || '/tmp') };
  return { host, place, config: loadConfig(site, host) };
}
