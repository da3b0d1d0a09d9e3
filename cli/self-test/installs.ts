import { ancestors, join } from '../../hooks/paths/paths.ts';
import { repositoryOf } from '../../hooks/paths/repository.ts';
import { isOurHandler } from '../../scripts/claude/handlers.ts';
import {
  hookEntries,
  loadedSettings,
  readSettings,
  type SettingsFile,
  settingsPaths,
} from '../../scripts/claude/settings.ts';
import { isOurPlugin } from '../../scripts/claude/wiring.ts';
import { clonedSite } from '../../scripts/site/clone.ts';
import { nodeFiles } from '../../scripts/site/node-files.ts';
import { findRoot } from '../../scripts/site/policy.ts';
import { pluginSite, type Site, userSite } from '../../scripts/site/site.ts';
import { findSite, hasGuard } from '../context.ts';
import { type Plugin, readPlugins } from './plugins.ts';

export interface Installs {
  /** The nearest install. */
  site: Site;
  /** Every install that applies here, the nearest first. Empty if there is none. */
  installs: Site[];
  /** User, project and local settings, from the weakest to the strongest. */
  settings: SettingsFile[];
  managed: SettingsFile[];
  plugins: Plugin[];
  /** Our plugin, enabled or not. */
  plugin: Plugin | undefined;
}

const managedFolders: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:/Program Files/ClaudeCode',
};

export function findInstalls(
  cwd: string,
  managedFolder = managedFolders[process.platform] ?? '/etc/claude-code',
): Installs {
  const nearest = findSite(cwd);
  const project = nearest.scope === 'project' ? nearest : wiredProject(cwd, nearest);
  const base = project ?? nearest;
  const settings = loadedSettings(base, base.root);
  const dropIns = join(managedFolder, 'managed-settings.d');
  const managed = [
    join(managedFolder, 'managed-settings.json'),
    ...nodeFiles.list(dropIns).flatMap((name) => (name.endsWith('.json') ? [join(dropIns, name)] : [])),
  ].map((path) => ({ ...readSettings(path), dropped: undefined }));
  const plugins = readPlugins(base, [...settings, ...managed]);
  const ours = plugins.filter(({ id }) => isOurPlugin(id));
  const plugin = ours.find(({ enabled }) => enabled) ?? ours[0];
  const { home, userDir } = base;
  const root = findRoot(cwd, base, nodeFiles);
  const user = userSite(root, { home, userDir });
  const personal = [
    // Either half counts, so that the loss of the other is reported as that and not as "not installed".
    ...(hasGuard(user) || hasOurHandler(settingsPaths(user).user) ? [user] : []),
    ...(plugin?.enabled ? [pluginSite(root, { home, userDir }, plugin.root)] : []),
  ];
  const counts = project && (personal.length === 0 || isInReach(cwd, project));
  const installs = counts ? [project, ...personal] : personal;
  return { site: installs[0] ?? base, installs, settings, managed, plugins, plugin };
}

/** Below a project's root, Claude Code loads only the local settings, and only those of the same git checkout. */
export function isInReach(cwd: string, { scope, root }: Site): boolean {
  return scope !== 'project' || cwd === root || repositoryOf(cwd, nodeFiles)?.root === root;
}

export function hasOurHandler(path: string): boolean {
  return hookEntries(readSettings(path).value.hooks).some(({ handler }) => isOurHandler(handler));
}

/** A project whose guard is gone but whose handlers remain. */
function wiredProject(cwd: string, { home, userDir }: Site): Site | undefined {
  const root = ancestors(cwd).find((folder) => {
    const { project, user } = settingsPaths({ userDir, root: folder });
    return project !== user && folder !== home && hasOurHandler(project);
  });
  return root ? clonedSite(root, { home, userDir }, nodeFiles) : undefined;
}
