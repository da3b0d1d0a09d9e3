import { spawnSync } from 'node:child_process';
import { mkdirSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import type { Linter } from '../hooks/config.ts';
import type { LintResult } from '../hooks/host.ts';
import { ancestors, basename, dirname, isInside, join, relative } from '../hooks/paths.ts';

const defaultSeconds = 15;
const cannotStart = /could not determine executable|npx canceled|npm (?:error|ERR!) (?:code|404)/;

/**
 * Lints a copy that stands beside the real file and ends in its name, so that the linter finds the same config.
 * Without `{file}` in the command, the text goes to standard input.
 */
export function runLinter(root: string, linter: Linter, path: string, text: string): LintResult {
  const prefix = `hookrail-${process.pid}-`;
  const copy = join(dirname(path), prefix + basename(path));
  const usesFile = linter.run.some((word) => word.includes('{file}'));
  const name = relative(root, copy).replace(/^-/, './-');
  const [program = '', ...args] = linter.run.map((word) => word.replaceAll('{file}', () => name));
  const seconds = linter.timeoutSeconds ?? defaultSeconds;
  const made = usesFile ? mkdirSync(dirname(copy), { recursive: true }) : undefined;
  try {
    if (usesFile) writeFileSync(copy, text, { flag: 'wx' });
    const { error, status, stdout, stderr } = spawnSync(program, args, {
      cwd: root,
      input: usesFile ? '' : text,
      encoding: 'utf8',
      timeout: seconds * 1000,
      killSignal: 'SIGKILL',
      maxBuffer: 64 * 1024 * 1024,
      // Without this, npx would download and run a package of that name if the linter is not installed.
      env: { ...process.env, npm_config_yes: 'false', npm_config_offline: 'true', NO_COLOR: '1' },
    });
    const output = stripVTControlCharacters(`${stdout ?? ''}\n${stderr ?? ''}`)
      .replaceAll(prefix, '')
      .trim();
    const code = (error as NodeJS.ErrnoException | undefined)?.code;
    const broken = (problem: string): LintResult => ({
      outcome: 'broken',
      output: `The linter (${linter.run.join(' ')}) ${problem}.`,
    });
    if (code === 'ETIMEDOUT') return broken(`did not finish within ${seconds} seconds`);
    if (code === 'ENOENT' || status === 127 || (status !== 0 && cannotStart.test(output)))
      return broken('is not installed');
    if (status === null) return broken(`could not run: ${error?.message ?? 'it was killed'}`);
    return { outcome: status === 0 ? 'clean' : 'problems', output };
  } finally {
    if (usesFile) rmSync(copy, { force: true });
    if (made) removeEmpty(ancestors(dirname(copy)).filter((folder) => isInside(folder, join(made))));
  }
}

function removeEmpty(folders: string[]): void {
  try {
    for (const folder of folders) rmdirSync(folder);
  } catch {
    // A parallel call has put a file there.
  }
}
