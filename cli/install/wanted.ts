import picomatch from 'picomatch';
import type { Config } from '../../hooks/config/schema.ts';
import { basename } from '../../hooks/paths/paths.ts';
import { type InstallScope, settingsHooks } from '../../scripts/claude/handlers.ts';
import type { Entry } from './receipt.ts';
import type { Wanted } from './settings.ts';

// Exact names only: `.env.*` would also hide `.env.example`.
const dotenvFiles = ['.env', '.env.local', '.env.production', '.env.production.local', '.env.development.local'];
const keyFiles = ['credentials.json', '~/.aws/credentials', '~/.ssh/id_rsa', '~/.ssh/id_ed25519'];

/** By default Claude Code runs a command unsandboxed if the sandbox cannot start, or if the agent asks. */
const sandbox: Entry[] = [
  { key: 'sandbox.enabled', value: true },
  { key: 'sandbox.failIfUnavailable', value: true },
  { key: 'sandbox.allowUnsandboxedCommands', value: false },
];

const denyRead = (pattern: string): Entry => ({ key: 'permissions.deny', value: `Read(${pattern})` });

/** An `@` mention skips hooks, so Claude Code's own rules hide these, except where the config opens a file. */
function hiddenFiles({ rules = {}, except = [] }: Config): string[] {
  const isSecrets = (rule: string): boolean => rule.startsWith('secrets/');
  if (Object.entries(rules).some(([rule, level]) => isSecrets(rule) && level !== 'deny')) return [];
  const opened = except.flatMap(({ rule, path }) => (isSecrets(rule) && path ? [basename(path)] : []));
  return [...dotenvFiles, ...keyFiles].filter((file) => !picomatch.isMatch(basename(file), opened, { dot: true }));
}

/**
 * A deny rule hides more than the guard does: a virtualenv named `.env` and, in the sandbox, the file from the
 * project's own programs. These entries take that back.
 */
function carveOuts(hidden: string[], isSandboxed: boolean): Entry[] {
  const loaded = isSandboxed ? hidden.filter((file) => dotenvFiles.includes(file)) : [];
  return [
    ...(hidden.includes('.env') ? [denyRead('!.env/')] : []),
    ...loaded.map((file) => ({ key: 'sandbox.filesystem.allowRead', value: file })),
  ];
}

/** `ownSettings` is the text of the user's settings without our part. A carve-out must not loosen a rule of theirs. */
export function wantedSettings(scope: InstallScope, config: Config, ownSettings: string): Wanted {
  const hidden = hiddenFiles(config);
  const isSandboxed = config.preset === 'unattended';
  const hasOwnRule = /"Read\([^"]*\.env|"denyRead"/.test(ownSettings);
  return {
    hooks: settingsHooks(scope),
    entries: [
      ...hidden.map(denyRead),
      ...(isSandboxed ? sandbox : []),
      ...(hasOwnRule ? [] : carveOuts(hidden, isSandboxed)),
    ],
  };
}
