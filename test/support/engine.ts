import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';
import { judge } from '../../hooks/judge.ts';
import { runLinter } from '../../scripts/node/linter.ts';
import { nodeFiles } from '../../scripts/site/node-files.ts';
import { allParts } from '../../tools/all-parts.ts';

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'hookrail-engine-')));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

/** A scratch project on `main`, inside a scratch home. */
export function makeRoot(files = {}) {
  const root = join(mkdtempSync(join(scratch, 'home-')), 'work', 'app');
  writeFiles(root, {
    'README.md': '# app\n',
    'shop.db': '',
    'shop.duckdb': '',
    '.git/HEAD': 'ref: refs/heads/main\n',
    ...files,
  });
  return root;
}

/** The file in the examples of `files/unsaved`. Nothing is saved here, and git cannot be asked. */
const large = 'larger-than-the-store.img';
const gapsIn = ({ path }) => (path.endsWith(large) ? [{ path, why: 'too large' }] : []);

export function surroundings(root, config = {}) {
  const home = dirname(dirname(root));
  return {
    config: { version: 1, ...config },
    place: { root, home, userDir: `${home}/.claude`, guardDir: `${root}/.claude/hooks/hookrail`, temp: '/tmp' },
    host: { ...nodeFiles, parts: allParts, lint: (...args) => runLinter(root, ...args), gapsIn },
  };
}

const emptyRoot = makeRoot({ [large]: '' });

/** Judges a Bash command or `{ tool, input }` in process. Options: `agent`, `config`, `cwd`, and `root` or `files`. */
export function verdictOn(call, { agent, config, files, root = files ? makeRoot(files) : emptyRoot, cwd = root } = {}) {
  const around = surroundings(root, config);
  const { tool, input } = typeof call === 'string' ? { tool: 'Bash', input: { command: call } } : call;
  const place = (_, value) =>
    typeof value === 'string'
      ? value.replaceAll('{project}', root).replaceAll(/(?<!\$)\{home\}/g, around.place.home)
      : value;
  return judge({ tool, input: JSON.parse(JSON.stringify(input), place), cwd, agent }, around);
}

export function readCases(name) {
  const text = readFileSync(new URL(`../cases/${name}.jsonl`, import.meta.url), 'utf8');
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}
