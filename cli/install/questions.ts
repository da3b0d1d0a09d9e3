import { defaultAnalyst } from '../../hooks/config/analysts.ts';
import type { Preset } from '../../hooks/config/schema.ts';
import type { Engine } from '../../hooks/model/engines.ts';
import { ask, confirm } from './ask.ts';
import type { ConfigEdit } from './config-edit.ts';
import { completeConnection, connectionEdits, engineChoices } from './connection.ts';
import { findDatabases, findLinters } from './detect.ts';
import type { Layout } from './layout.ts';

const guards = {
  secrets: '.env files, keys and credentials',
  git: 'forced pushes and discarded work',
  sql: 'drops, wipes and framework resets',
  files: 'recursive deletes',
  packages: 'new dependencies',
  manifests: 'edits to manifests and lockfiles',
  infra: 'destroying cloud resources',
  self: "changes to hookrail and Claude Code's settings",
};

function askPreset(): Promise<Preset> {
  return ask({
    type: 'select',
    message: 'Preset',
    choices: [
      { title: 'standard', value: 'standard', description: 'deny the catastrophic, ask about the risky' },
      { title: 'unattended', value: 'unattended', description: 'never ask, never push, sandbox on' },
    ],
  });
}

async function askGuards(): Promise<ConfigEdit[]> {
  const chosen = await ask<string[]>({
    type: 'multiselect',
    message: 'Guards',
    instructions: false,
    hint: 'Space switches one off. Enter goes on.',
    choices: Object.entries(guards).map(([value, what]) => ({ title: `${value}: ${what}`, value, selected: true })),
  });
  return Object.keys(guards)
    .filter((guard) => !chosen.includes(guard))
    .map((guard) => [['rules', `${guard}/*`], 'off']);
}

async function askAnalyst(root: string): Promise<ConfigEdit[]> {
  const clues = findDatabases(root);
  const any = { title: 'Whichever the project has, or the task names', value: 'any' };
  const engine = await ask<Engine | 'any'>({
    type: 'select',
    message: `Which database should ${defaultAnalyst} use?`,
    choices: clues.length > 0 ? [...engineChoices(clues), any] : [any, ...engineChoices(clues)],
  });
  return engine === 'any' ? [] : connectionEdits(defaultAnalyst, await completeConnection({ engine }, clues, true));
}

async function askLinters(root: string): Promise<ConfigEdit[]> {
  const edits: ConfigEdit[] = [];
  for (const { name, path, run } of findLinters(root)) {
    // Code is often invalid between two edits, so only prose is linted by default.
    if (await confirm(`Run ${name} before each edit of ${path}?`, path.endsWith('.md')))
      edits.push([['lint', -1], { path, run }]);
  }
  return edits;
}

/** The questions of a first `init`, as edits to the starter config. */
export async function askSetUp(layout: Layout, preset?: Preset): Promise<ConfigEdit[]> {
  const edits: ConfigEdit[] = [[['preset'], preset ?? (await askPreset())], ...(await askGuards())];
  if (layout.scope === 'user') return edits;
  return [...edits, ...(await askAnalyst(layout.root)), ...(await askLinters(layout.root))];
}
