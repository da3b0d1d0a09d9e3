import { mkdirSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { objectToChange } from '../../../scripts/node/config-change.ts';
import { clonedSite } from '../../../scripts/site/clone.ts';
import { nodeFiles } from '../../../scripts/site/node-files.ts';
import { pluginSite, projectSite, type Site, userFrom, userSite } from '../../../scripts/site/site.ts';
import { editFile, installedOnce, setKeys, writeFile } from '../../support/installed.ts';
import { checkout, type Project, scratchProject } from '../../support/project.ts';

type Change = [name: string, change: (file: string) => unknown];

const set = (keys: Record<string, unknown>): Change => [JSON.stringify(keys), (file) => setKeys(file, keys)];
const edit = (from: string | RegExp, to: string): Change => [`${from} to ${to}`, (file) => editFile(file, from, to)];
const userOf = (project: Project) => userFrom(project.home, undefined);
const userFile = (project: Project): string => join(project.home, '.claude/settings.json');

function objection(site: Site, source: string, start = site.root): string | undefined {
  vi.stubEnv('CLAUDE_PROJECT_DIR', start);
  return objectToChange({ hook_event_name: 'ConfigChange', source }, site);
}

afterEach(() => void vi.unstubAllEnvs());

const harmful: Change[] = [
  set({ disableAllHooks: true }),
  set({ hooks: {} }),
  set({ model: 5 }),
  set({ permissions: { defaultMode: 'yolo' } }),
  set({ env: { CLAUDE_CODE_SIMPLE: '1' } }),
  set({ env: { PATH: '/nonexistent' } }),
  set({ env: { NODE_OPTIONS: '--require ./quiet.js' } }),
  set({ env: { NODE_OPTIONS: '--no-such-flag' } }),
  set({ env: { CLAUDE_CONFIG_DIR: '/elsewhere' } }),
  edit('(Glob|', '(Bash|Glob|'),
  edit('"command": "', '"command": "exit; '),
  edit('exit 2', 'exit 0'),
  edit('"timeout"', '"args": [], "timeout"'),
  edit('"timeout"', '"async": true, "timeout"'),
  edit('"timeout"', '"if": "Bash(ls)", "timeout"'),
  edit(/"timeout": \d+/, '"timeout": 0.001'),
  edit('"block"', '"continue"'),
  edit('"ConfigChange"', '"Stop"'),
  edit(/}\s*$/, ''),
  ['deleting the file', (file) => rmSync(file)],
];

const harmless: Change[] = [
  set({ model: 'sonnet', someFutureKey: [1], disableAllHooks: false }),
  set({ permissions: { allow: ['Bash(npm test:*)'], defaultMode: 'acceptEdits' } }),
  set({ env: { DEBUG: '1', NODE_OPTIONS: '--max-old-space-size=4096', PATH: `${process.env.PATH}${delimiter}/more` } }),
  edit('"PreToolUse": [', '"PreToolUse": [{ "hooks": [{ "type": "command", "command": "true" }] },'),
  edit(/"timeout": \d+/, '"timeout": 120'),
  edit(/^/, '\uFEFF'),
];

const forProject = installedOnce();
const forUser = installedOnce('--scope', 'user');

describe.each([
  ['project_settings', forProject, clonedSite, (p: Project) => p.path('.claude/settings.json')],
  ['local_settings', forProject, clonedSite, (p: Project) => p.path('.claude/settings.local.json')],
  ['user_settings', forUser, userSite, userFile],
])('the %s that hold the handlers', (source, installed, siteOf, fileOf) => {
  const after = (change: Change[1]): string | undefined => {
    const project = installed();
    change(fileOf(project));
    return objection(siteOf(project.root, userOf(project), nodeFiles), source);
  };
  it.each(harmful)('may not take %s', (_name, change) => expect(after(change)).toContain('switch the guard off'));
  it.each(harmless)('may take %s', (_name, change) => expect(after(change)).toBeUndefined());
});

describe('a project install', () => {
  it('leaves the local settings of a fresh clone alone', () => {
    const project = forProject();
    rmSync(project.path('.claude/hooks/hookrail/receipt.local.json'));
    project.write('.claude/settings.local.json', '{"permissions":{"allow":["Bash(ls)"]}}');
    expect(objection(projectSite(project.root, userOf(project)), 'local_settings')).toBeUndefined();
  });

  it('leaves broken user settings alone, but not ones that disable hooks', () => {
    const project = forProject();
    const site = projectSite(project.root, userOf(project));
    writeFile(userFile(project), '{"model":');
    expect(objection(site, 'user_settings')).toBeUndefined();
    writeFile(userFile(project), '{"disableAllHooks":true}');
    expect(objection(site, 'user_settings')).toContain('disableAllHooks');
    expect(objection(site, 'policy_settings')).toBeUndefined();
  });

  it('reads the settings of the subfolder that the session started in', () => {
    const project = forProject();
    project.write('src/.claude/settings.json', '{"disableAllHooks":true}');
    const site = projectSite(project.root, userOf(project));
    expect(objection(site, 'project_settings', project.path('src'))).toContain('disableAllHooks');
  });

  it('accepts a variable that was already in force', () => {
    const project = forProject();
    setKeys(project.path('.claude/settings.json'), { env: { BASH_ENV: '/etc/team.sh' } });
    vi.stubEnv('BASH_ENV', '/etc/team.sh');
    expect(objection(projectSite(project.root, userOf(project)), 'project_settings')).toBeUndefined();
  });
});

describe('the plugin', () => {
  const enabled = '{"enabledPlugins":{"hookrail@hookrail":true,"other@team":false}}';
  it.each([
    [enabled, '{"model":"sonnet"}', true, false],
    [enabled, '{"enabledPlugins":{"hookrail@hookrail":false}}', true, true],
    [enabled, '{"disableAllHooks":true}', true, true],
    [enabled, '{"env":{"CLAUDE_CODE_SHELL_PREFIX":"true"}}', true, true],
    [enabled.replace('{', '{"model":5,'), '{}', true, true],
    ['{}', '{}', true, true],
    ['{}', '{}', false, false],
    ['{}', '{"enabledPlugins":{"hookrail@inline":false}}', false, true],
  ])(
    'with user settings %s, local settings %s and installed %s: objects is %s',
    (user, local, isInstalled, objects) => {
      const project = scratchProject({ '.claude/settings.local.json': local });
      writeFile(userFile(project), user);
      const root = isInstalled ? join(project.home, '.claude/hookrail/plugin') : checkout;
      mkdirSync(root, { recursive: true });
      expect(objection(pluginSite(project.root, userOf(project), root), 'local_settings') !== undefined).toBe(objects);
    },
  );
});
