import {
  accessSync,
  constants,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { Script } from 'node:vm';
import type { LoadPart } from '../site/parts.ts';

const { CLAUDE_CONFIG_DIR, HOME, USERPROFILE } = process.env;
const userDir = CLAUDE_CONFIG_DIR || ((HOME || USERPROFILE) && `${HOME || USERPROFILE}/.claude`);
const cacheDir = `${userDir || '/dev/null'}/hookrail/cache`;
const mostCaches = 100;
const uncached: [Script, string][] = [];

/** Loads each bundle once, through V8's code cache. A cache holds what has run, so each entry point has its own `prefix`. */
export function partsIn(guardDir: string, prefix = ''): LoadPart {
  const loaded = new Map<string, unknown>();
  return (name) =>
    (loaded.get(name) ?? loaded.set(name, load(`${guardDir}/${name}.cjs`, prefix + name)).get(name)) as never;
}

function load(filename: string, name: string): unknown {
  const { size, ctimeMs, ino } = statSync(filename);
  // V8 checks only the length of the source, so the name of the cache must change whenever the file does.
  const cacheFile = `${cacheDir}/${name}-${process.version}-${ino}-${size}-${ctimeMs}`;
  const cachedData = readCache(cacheFile);
  const script = new Script(`(function(module,require){${readFileSync(filename, 'utf8')}\n})`, {
    filename,
    cachedData,
  });
  if (!cachedData || script.cachedDataRejected) uncached.push([script, cacheFile]);
  const module = { exports: {} };
  script.runInThisContext()(module, require);
  return module.exports;
}

function readCache(file: string): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch {
    return undefined;
  }
}

/** Saves the bundles that had no cache. `warmUp` runs first, so that more of their code is in it. */
export function saveCaches(warmUp?: () => void): void {
  if (uncached.length === 0) return;
  try {
    mkdirSync(cacheDir, { recursive: true, mode: 0o700 });
    accessSync(cacheDir, constants.W_OK);
    const older = readdirSync(cacheDir);
    if (older.length > mostCaches) for (const name of older) rmSync(`${cacheDir}/${name}`, { force: true });
    // The cache remembers which functions grew hot, and V8 would compile those to machine code on every later start.
    const { setFlagsFromString } = require('node:v8') as typeof import('node:v8');
    setFlagsFromString('--no-sparkplug');
    warmUp?.();
    setFlagsFromString('--sparkplug');
    for (const [script, file] of uncached) {
      writeFileSync(`${file}.${process.pid}`, script.createCachedData(), { flush: true });
      renameSync(`${file}.${process.pid}`, file);
    }
  } catch {
    // Without a cache it is only slower.
  }
}
