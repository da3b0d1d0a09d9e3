import { isUserError } from '../../hooks/model/user-error.ts';
import { version } from '../../package.json';
import { eventNames, events } from '../../scripts/claude/events.ts';
import { isOurHandler } from '../../scripts/claude/handlers.ts';
import { hookEntries, type SettingsFile, settingAt, settingsPaths } from '../../scripts/claude/settings.ts';
import { faultIn, hooklessModes, hooksSwitchedOff, isOn, isOurPlugin } from '../../scripts/claude/wiring.ts';
import { isKeptCopy } from '../../scripts/site/clone.ts';
import type { Site } from '../../scripts/site/site.ts';
import { guardDrift } from '../install/guard-copy.ts';
import { advice, type Finding, problem } from './finding.ts';
import { manifestOf } from './plugins.ts';
import { carriers, ourEntries, type Survey } from './survey.ts';

/** Is hookrail installed, whole, and wired so that Claude Code loads it? */
export function checkInstall(found: Survey): Finding[] {
  const general = [...droppedFiles(found), ...switchedOff(found)];
  if (found.installs.length === 0) return [notInstalled(found), ...general];
  const invalid = found.config instanceof Error ? [found.config.message] : [];
  return [
    ...general,
    ...invalid.map((cause) =>
      problem('invalid-config', `${cause} The guard refuses every call.`, 'Correct that file.'),
    ),
    ...guardFiles(found),
    ...handlers(found),
    ...addedEvents(found),
    ...duplicates(found),
  ];
}

export function repair({ scope }: Site): string {
  return {
    project: 'Run hookrail init.',
    user: 'Run hookrail init --scope user.',
    plugin: 'Run hookrail plugin install.',
  }[scope];
}

const upgrade = (site: Site): string => repair(site).replace('init', 'update');

function notInstalled({ plugin, site }: Survey): Finding {
  return plugin
    ? problem(
        'plugin-disabled',
        `The ${plugin.id} plugin is not enabled here.`,
        `Run claude plugin enable ${plugin.id}.`,
      )
    : problem(
        'not-installed',
        `hookrail is not installed for ${site.root}, so nothing is guarded.`,
        'Run hookrail init, or hookrail plugin install.',
      );
}

function droppedFiles({ settings }: Survey): Finding[] {
  return settings.flatMap(({ path, dropped }) => {
    // An entry of these two events costs the whole file in every release.
    const isPartial = /^hooks\.(?!PreToolUse|PermissionRequest)/.test(dropped ?? '');
    const effect = isPartial
      ? 'That hook never fires, and older releases of Claude Code ignore the whole file.'
      : 'Claude Code silently ignores the whole file, with every hook in it.';
    return dropped ? [problem('settings-dropped', `${path}: ${dropped}. ${effect}`, 'Correct or remove that.')] : [];
  });
}

function switchedOff({ settings, managed, site }: Survey): Finding[] {
  const findings: Finding[] = [];
  const cause = hooksSwitchedOff([...settings, ...managed]);
  if (cause) findings.push(problem('hooks-disabled', `${cause} No hook runs.`, 'Remove that setting.'));
  for (const name of hooklessModes.filter((mode) => isOn(process.env[mode]))) {
    findings.push(problem('hooks-disabled', `${name} is set in this shell. No hook runs.`, `Unset ${name}.`));
  }
  const only = settingAt(managed, 'allowManagedHooksOnly');
  const isForced = Object.entries(settingAt(managed, 'enabledPlugins')?.value ?? {}).some(
    ([id, state]) => isOurPlugin(id) && state,
  );
  if (only?.value && !(site.scope === 'plugin' && isForced)) {
    const fix = 'Ask your administrator to enable the hookrail plugin in the managed settings.';
    findings.push(
      problem('managed-hooks-only', `${only.path} sets allowManagedHooksOnly, so your hooks never run.`, fix),
    );
  }
  const locked = settingAt(managed, 'strictPluginOnlyCustomization');
  if (site.scope !== 'plugin' && locked && (locked.value === true || [locked.value].flat().includes('hooks'))) {
    const message = `${locked.path} sets strictPluginOnlyCustomization, so hooks in settings never run.`;
    findings.push(problem('managed-hooks-only', message, 'Run hookrail plugin install.'));
  }
  return findings;
}

function guardFiles({ site, plugin }: Survey): Finding[] {
  const stale = advice(
    'guard-stale',
    `The guard in ${site.guardDir} is from another build than this hookrail ${version}.`,
    upgrade(site),
  );
  // A plugin has no receipt, so its files can be compared only with the same release.
  if (site.scope === 'plugin' && plugin && (manifestOf(plugin.root).version ?? version) !== version) return [stale];
  try {
    const drift = guardDrift(site);
    const damage = (['missing', 'altered'] as const)
      .filter((kind) => drift[kind].length > 0)
      .map((kind) =>
        problem(
          `guard-${kind}`,
          `The guard refuses every call. ${kind === 'missing' ? 'Missing' : 'Altered'}: ${drift[kind].join(', ')}.`,
          repair(site),
        ),
      );
    return drift.stale ? [...damage, stale] : damage;
  } catch (error) {
    if (!isUserError(error)) throw error;
    return [problem('guard-altered', error.message, repair(site))];
  }
}

function handlers(found: Survey): Finding[] {
  const { site, plugin, cwd, settings } = found;
  const message = 'A session started in a subfolder loads no hookrail handler, so it is unguarded.';
  if (site.scope === 'plugin') {
    const fix = 'Run hookrail plugin install, which enables it for your user.';
    return plugin?.scope === 'project' ? [advice('no-subfolder-cover', message, fix)] : [];
  }
  const isBare = ({ value }: SettingsFile): boolean =>
    !hookEntries(value.hooks).some(({ handler }) => isOurHandler(handler));
  return carriers(found).flatMap((file) => {
    const fault = file.dropped ? undefined : faultIn(file, site);
    if (!fault) return [];
    if (!isBare(file)) return [problem('handler-altered', fault, repair(site))];
    if (file.path === settingsPaths(site).project || site.scope === 'user' || isKeptCopy(site))
      return [problem('handler-missing', fault, repair(site))];
    // Every fresh clone is like this, CI's included. The guard is off only for someone who starts below the root.
    const fix = `Start Claude Code in ${site.root} once, or run hookrail init.`;
    const isCovered =
      found.installs.length > 1 || settings.some((other) => other.path.endsWith('.local.json') && !isBare(other));
    return isCovered ? [] : [(cwd === site.root ? advice : problem)('no-subfolder-cover', message, fix)];
  });
}

/** An install from an earlier release is whole without the events that came since, but guards less. */
function addedEvents(found: Survey): Finding[] {
  const { site, plugin } = found;
  const places =
    site.scope === 'plugin'
      ? [{ path: plugin?.root, entries: ourEntries(found) }]
      : carriers(found)
          .filter((file) => !faultIn(file, site))
          .map(({ path, value }) => ({
            path,
            entries: hookEntries(value.hooks).filter(({ handler }) => isOurHandler(handler)),
          }));
  return places.flatMap(({ path, entries }) => {
    const lacking = eventNames.filter((name) => events[name].isAdded && !entries.some(({ event }) => event === name));
    const message = `${path} is from an earlier release, and has no hookrail handler for ${lacking.join(', ')}.`;
    return lacking.length > 0 ? [advice('handler-outdated', message, upgrade(site))] : [];
  });
}

function duplicates({ installs }: Survey): Finding[] {
  if (installs.length < 2) return [];
  const removal = installs.at(-1)?.scope === 'plugin' ? 'hookrail plugin uninstall' : 'hookrail uninstall --scope user';
  const scopes = installs.map(({ scope }) => `a ${scope} install`).join(' and ');
  return [
    advice(
      'installed-twice',
      `Here ${scopes} apply. Each judges a call by its own policy, and the strictest verdict wins.`,
      `Keep one: run hookrail uninstall here, or ${removal}.`,
    ),
  ];
}
