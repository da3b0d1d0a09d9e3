import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';

export interface Download {
  /** The folder in `.cache` is `<name>-<version>`. */
  name: string;
  version: string;
  /** The npm package, if that is not `name`. */
  package?: string;
  /** A script inside the package that completes the install. npm itself runs none. */
  setUp?: string;
}

/** The current Claude Code, and one from before `onFailure` and mods. */
export const claudeVersions = { current: '2.1.358', old: '2.1.240' } as const;

const cache = fileURLToPath(new URL('../.cache', import.meta.url));

/** Installs a package that is too large to be a devDependency, once. Returns the package's folder. */
export async function onDemand({ name, version, package: id = name, setUp }: Download): Promise<string> {
  const folder = join(cache, `${name}-${version}`);
  const packageIn = (prefix: string): string => join(prefix, 'node_modules', id);
  if (existsSync(folder)) return packageIn(folder);
  mkdirSync(cache, { recursive: true });
  // The folder appears whole or not at all, so parallel workers and an interrupted install need no lock.
  const staging = mkdtempSync(`${folder}.partial-`);
  try {
    await execa`npm install --prefix ${staging} --save-exact --ignore-scripts --include=optional --no-audit --no-fund ${id}@${version}`;
    if (setUp) await execa`node ${join(packageIn(staging), setUp)}`;
    renameSync(staging, folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
  return packageIn(folder);
}

/** The path of a real `claude`. The binary is named claude.exe on every platform. */
export async function claudeBinary(version: string = claudeVersions.current): Promise<string> {
  const folder = await onDemand({
    name: 'claude',
    version,
    package: '@anthropic-ai/claude-code',
    setUp: 'install.cjs',
  });
  return join(folder, 'bin/claude.exe');
}
