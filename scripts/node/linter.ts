import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { stripVTControlCharacters } from 'node:util';
import type { Linter, LintResult } from '../../hooks/model/host.ts';
import { dirname, isInside, join, relative } from '../../hooks/paths/paths.ts';
import { nodeFiles } from '../site/node-files.ts';

const defaultSeconds = 15;
const cannotStart = /could not determine executable|npx canceled|npm (?:error|ERR!) (?:code|404)/;

/**
 * Lints the text in a stand-in for the project, where the file has its real name and all else links to the real thing.
 * The linter finds the same config and ignore files, and nothing in the project is touched.
 */
export function runLinter(root: string, linter: Linter, path: string, text: string): LintResult {
  const base = isInside(path, root) ? root : dirname(path);
  const name = relative(base, path);
  const standIn = realpathSync(mkdtempSync(join(tmpdir(), 'hookrail-lint-')));
  try {
    mirror(base, standIn, name.split('/'));
    writeFileSync(join(standIn, name), text, { flag: 'wx' });
    const { outcome, output } = run(linter, standIn, name.replace(/^-/, './-'), text);
    return { outcome, output: output.replaceAll(standIn, base) };
  } finally {
    rmSync(standIn, { recursive: true, force: true });
  }
}

/** Links everything in a folder but the way down to one file. */
function mirror(from: string, to: string, [step = '', ...rest]: string[]): void {
  for (const name of nodeFiles.list(from).filter((each) => each !== step)) {
    // Windows links folders freely, but files only with a privilege.
    const copies = process.platform === 'win32' && nodeFiles.kind(join(from, name)) === 'file';
    if (copies) copyFileSync(join(from, name), join(to, name));
    else symlinkSync(join(from, name), join(to, name), 'junction');
  }
  if (rest.length === 0) return;
  mkdirSync(join(to, step));
  mirror(join(from, step), join(to, step), rest);
}

function run(linter: Linter, cwd: string, name: string, input: string): LintResult {
  const [program = '', ...args] = linter.run.map((word) => word.replaceAll('{file}', () => name));
  const seconds = linter.timeoutSeconds ?? defaultSeconds;
  const { error, status, stdout, stderr } = spawnSync(program, args, {
    cwd,
    input: linter.run.some((word) => word.includes('{file}')) ? '' : input,
    encoding: 'utf8',
    timeout: seconds * 1000,
    killSignal: 'SIGKILL',
    maxBuffer: 64 * 1024 * 1024,
    // Without this, npx would download and run a package of that name if the linter is not installed.
    env: { ...process.env, npm_config_yes: 'false', npm_config_offline: 'true', NO_COLOR: '1' },
  });
  const output = stripVTControlCharacters(`${stdout ?? ''}\n${stderr ?? ''}`).trim();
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
}
