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
  writeSync,
} from 'node:fs';
import { Script } from 'node:vm';
import { limitError } from '../hooks/model/limits.ts';
import type * as hook from './node/hook.ts';

// The entry point. It is compiled afresh on every call, so all else is in parts that come from V8's code cache.

const { CLAUDE_CONFIG_DIR, HOME, USERPROFILE } = process.env;
const userDir = CLAUDE_CONFIG_DIR || ((HOME || USERPROFILE) && `${HOME || USERPROFILE}/.claude`);
const cacheDir = `${userDir || '/dev/null'}/hookrail/cache`;
const mostCaches = 100;
const uncached: [Script, string][] = [];

function load(guardDir: string, name: string): unknown {
  const filename = `${guardDir}/${name}.cjs`;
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

function saveCaches(warmUp: () => void): void {
  try {
    mkdirSync(cacheDir, { recursive: true, mode: 0o700 });
    accessSync(cacheDir, constants.W_OK);
    const older = readdirSync(cacheDir);
    if (older.length > mostCaches) for (const name of older) rmSync(`${cacheDir}/${name}`, { force: true });
    // The cache remembers which functions grew hot, and V8 would compile those to machine code on every later start.
    const { setFlagsFromString } = require('node:v8') as typeof import('node:v8');
    setFlagsFromString('--no-sparkplug');
    warmUp();
    setFlagsFromString('--sparkplug');
    for (const [script, file] of uncached) {
      writeFileSync(`${file}.${process.pid}`, script.createCachedData(), { flush: true });
      renameSync(`${file}.${process.pid}`, file);
    }
  } catch {
    // Without a cache the guard is only slower.
  }
}

function within<Result>(seconds: number, work: () => Result): Result {
  Object.assign(globalThis, { hookrailWork: work });
  try {
    return new Script('hookrailWork()').runInThisContext({ timeout: seconds * 1000 });
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT'
      ? limitError('seconds of judging')
      : error;
  }
}

function writeAll(descriptor: number, text: string): void {
  const bytes = Buffer.from(`${text}\n`);
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
    }
  }
}

/** `file` is this file's path as the handler found it. What this throws, the handler turns into exit 2. */
export function run(file: string): void {
  const guardDir = file.slice(0, -'/guard.cjs'.length);
  const loaded = new Map<string, unknown>();
  const part = (name: string) => (): never =>
    (loaded.get(name) ?? loaded.set(name, load(guardDir, name)).get(name)) as never;
  const parts = {
    shell: part('shell'),
    sql: part('sql'),
    where: part('where'),
    glob: part('glob'),
    linter: part('linter'),
    configChange: part('config-change'),
  };
  const launch = { guardDir, args: process.argv.slice(1), parts, within };
  const { answer, warmUp } = load(guardDir, 'hook') as typeof hook;
  const reply = answer(launch);
  if (reply.stdout) writeAll(1, reply.stdout);
  if (reply.stderr) writeAll(2, reply.stderr);
  if (uncached.length > 0) saveCaches(() => within(2, () => warmUp(parts)));
  process.exit(reply.exitCode);
}
