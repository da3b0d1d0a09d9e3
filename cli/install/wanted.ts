import picomatch from 'picomatch';
import type { Config } from '../../hooks/config.ts';
import { basename } from '../../hooks/paths.ts';
import { type InstallScope, settingsHooks } from '../../scripts/handlers.ts';
import type { Entry } from './receipt.ts';
import type { Wanted } from './settings.ts';

/** Exact names only. A permission rule has no exceptions, so `.env.*` would also hide `.env.example`. */
const secretFiles = [
  '.env.local',
  '.env.*.local',
  '.env.production',
  '.env',
  'credentials.json',
  'id_rsa',
  'id_ed25519',
  '~/.aws/credentials',
  '~/.ssh/id_rsa',
  '~/.ssh/id_ed25519',
];

/** By default Claude Code runs a command unsandboxed if the sandbox cannot start, or if the agent asks. */
const sandbox: Entry[] = [
  { key: 'sandbox.enabled', value: true },
  { key: 'sandbox.failIfUnavailable', value: true },
  { key: 'sandbox.allowUnsandboxedCommands', value: false },
];

/** An `@` mention skips hooks, so Claude Code's own rules cover it, except where the config opens a file. */
function deniedReads({ rules = {}, except = [] }: Config): Entry[] {
  const isSecrets = (rule: string): boolean => rule.startsWith('secrets/');
  if (Object.entries(rules).some(([rule, level]) => isSecrets(rule) && level !== 'deny')) return [];
  const opened = except.flatMap(({ rule, path }) => (isSecrets(rule) && path ? [basename(path)] : []));
  const overlap = (a: string, b: string): boolean =>
    picomatch.isMatch(a, b, { dot: true }) || picomatch.isMatch(b, a, { dot: true });
  return secretFiles
    .filter((file) => !opened.some((name) => overlap(name, basename(file))))
    .map((file) => ({ key: 'permissions.deny', value: `Read(${file})` }));
}

export function wantedSettings(scope: InstallScope, config: Config): Wanted {
  return {
    hooks: settingsHooks(scope),
    entries: [...deniedReads(config), ...(config.preset === 'unattended' ? sandbox : [])],
  };
}
