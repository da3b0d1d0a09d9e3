import which from 'which';
import type { Config } from '../../hooks/config/schema.ts';
import { isUserError } from '../../hooks/model/user-error.ts';
import { ancestors, join } from '../../hooks/paths/paths.ts';
import { isOurHandler } from '../../scripts/claude/handlers.ts';
import {
  type HookEntry,
  hookEntries,
  loadedSettings,
  mergedTable,
  readSettings,
  type SettingsFile,
  settingsPaths,
} from '../../scripts/claude/settings.ts';
import { isOurPlugin } from '../../scripts/claude/wiring.ts';
import { nodeFiles } from '../../scripts/site/node-files.ts';
import { loadConfig } from '../../scripts/site/policy.ts';
import { pluginSite, projectSite, type Site, userSite } from '../../scripts/site/site.ts';
import { findSite } from '../context.ts';
import { type AgentFile, readAgents } from './agents.ts';
import { type Plugin, pluginHookFiles, readPlugins, readRecord } from './plugins.ts';

/** Everything on disk that decides whether a hook fires in one folder. The checks only read this. */
export interface Survey {
  cwd: string;
  /** The install under test. */
  site: Site;
  /** Every install that applies here, the nearest first. Empty if there is none. */
  installs: Site[];
  /** The config in force, or what is wrong with it. */
  config: Config | Error;
  /** User, project and local settings, from the weakest to the strongest. */
  settings: SettingsFile[];
  managed: SettingsFile[];
  agents: AgentFile[];
  plugins: Plugin[];
  /** Our plugin, enabled or not. */
  plugin: Plugin | undefined;
  /** The environment that a hook would get. */
  env: Record<string, string | undefined>;
}

const managedFolders: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:/Program Files/ClaudeCode',
};

export function survey(cwd: string, managedFolder = managedFolders[process.platform] ?? '/etc/claude-code'): Survey {
  const found = findSite(cwd);
  const root = wiredRoot(cwd, found) ?? found.root;
  const base = { ...found, root };
  const paths = settingsPaths(base);
  const settings = loadedSettings(base, root);
  const dropIns = join(managedFolder, 'managed-settings.d');
  const managed = [
    join(managedFolder, 'managed-settings.json'),
    ...nodeFiles.list(dropIns).flatMap((name) => (name.endsWith('.json') ? [join(dropIns, name)] : [])),
  ].map((path) => ({ ...readSettings(path), dropped: undefined }));
  const plugins = readPlugins(base, [...settings, ...managed]);
  const ours = plugins.filter(({ id }) => isOurPlugin(id));
  const plugin = ours.find(({ enabled }) => enabled) ?? ours[0];
  const installs = [
    ...(paths.project !== paths.user && isWired(projectSite(root, base), paths.project)
      ? [projectSite(root, base)]
      : []),
    ...(isWired(userSite(root, base), paths.user) ? [userSite(root, base)] : []),
    ...(plugin?.enabled ? [pluginSite(root, base, plugin.root)] : []),
  ];
  const site = installs[0] ?? base;
  const agentFolders = new Set([join(root, '.claude/agents'), join(site.userDir, 'agents')]);
  const variables = Object.entries(mergedTable([...settings, ...managed], 'env'));
  return {
    cwd,
    site,
    installs,
    config: configOf(site),
    settings,
    managed,
    agents: [...agentFolders].flatMap((folder) => readAgents(folder)),
    plugins,
    plugin,
    env: { ...process.env, ...Object.fromEntries(variables.map(([name, value]) => [name, String(value)])) },
  };
}

const hasOurHandler = (path: string): boolean =>
  hookEntries(readSettings(path).value.hooks).some(({ handler }) => isOurHandler(handler));

/** Either half counts, so that the loss of the other is reported as that and not as "not installed". */
function isWired(site: Site, settingsFile: string): boolean {
  return nodeFiles.kind(join(site.guardDir, 'guard.cjs')) !== undefined || hasOurHandler(settingsFile);
}

/** The root of a project whose guard folder is gone but whose handlers remain. */
function wiredRoot(cwd: string, site: Site): string | undefined {
  if (site.scope === 'project') return undefined;
  return ancestors(cwd).find((root) => {
    const { project, user } = settingsPaths({ ...site, root });
    return project !== user && root !== site.home && hasOurHandler(project);
  });
}

function configOf(site: Site): Config | Error {
  try {
    return loadConfig(site, nodeFiles);
  } catch (error) {
    if (isUserError(error)) return error;
    throw error;
  }
}

/** The settings files that should hold the handlers of the install under test. */
export function carriers({ site, settings }: Survey): SettingsFile[] {
  const { user, project, local } = settingsPaths(site);
  const paths = { user: [user], project: [project, local], plugin: [] as string[] }[site.scope];
  return settings.filter(({ path }) => paths.includes(path));
}

/** The handlers of the install under test, as they are written, frontmatter aside. */
export function ourEntries(found: Survey): HookEntry[] {
  if (found.site.scope === 'plugin' && found.plugin) {
    return pluginHookFiles(found.plugin.root).flatMap((file) => hookEntries(readRecord(file).hooks));
  }
  return carriers(found)
    .flatMap(({ value }) => hookEntries(value.hooks))
    .filter(({ handler }) => isOurHandler(handler));
}

export function onPath({ env }: Survey, program: string): string | undefined {
  return which.sync(program, { path: env.PATH, nothrow: true }) ?? undefined;
}

/** The variables that a hook's command may use to find its script. */
export function hookVariables({ root, home }: Site, pluginRoot: string | undefined): Record<string, string> {
  return { HOME: home, CLAUDE_PROJECT_DIR: root, ...(pluginRoot && { CLAUDE_PLUGIN_ROOT: pluginRoot }) };
}
