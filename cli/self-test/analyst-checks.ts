import { analystNamed, defaultAnalyst } from '../../hooks/config/analysts.ts';
import { basename, join } from '../../hooks/paths/paths.ts';
import { commandLineOf, frontmatterHooks, isOurHandler } from '../../scripts/claude/handlers.ts';
import { hookEntries } from '../../scripts/claude/settings.ts';
import { invalidSetting } from '../../scripts/claude/settings-schema.ts';
import { gapIn } from '../../scripts/claude/wiring.ts';
import { isOurAgent } from '../install/agent.ts';
import { type AgentFile, readAgents } from './agents.ts';
import { advice, type Finding, problem } from './finding.ts';
import { repair } from './install-checks.ts';
import type { Survey } from './survey.ts';

export function analystNames({ config }: Survey): string[] {
  return [...new Set([defaultAnalyst, ...Object.keys((config instanceof Error ? {} : config.analysts) ?? {})])];
}

/** The files of configured analysts, and copies of them under other names. */
export function analystFiles(found: Survey): AgentFile[] {
  const { site, plugin, agents } = found;
  if (site.scope === 'plugin') return plugin ? readAgents(join(plugin.root, 'agents')) : [];
  const names = analystNames(found);
  return agents.filter(
    ({ name, path, text, frontmatter }) =>
      names.includes(name ?? basename(path, '.md')) ||
      isOurAgent(text) ||
      hookEntries(frontmatter.hooks).some(({ handler }) => isOurHandler(handler)),
  );
}

/** Does each analyst exist, with Bash alone and with its handler? */
export function checkAnalysts(found: Survey): Finding[] {
  if (found.installs.length === 0) return [];
  const files = analystFiles(found);
  const expected = found.site.scope === 'plugin' ? [defaultAnalyst] : analystNames(found);
  const absent = expected.filter((name) => !files.some((file) => (file.name ?? basename(file.path, '.md')) === name));
  return [
    ...absent.map((name) =>
      // The config may name an agent that is defined elsewhere, such as with --agents.
      (name === defaultAnalyst ? problem : advice)(
        'analyst-missing',
        `No agent file defines ${name}.`,
        repair(found.site),
      ),
    ),
    ...files.flatMap((file) => checkFile(file, found)),
  ];
}

function checkFile({ path, name, frontmatter }: AgentFile, found: Survey): Finding[] {
  const { site } = found;
  const restore = `Undo the edit, or delete the file and ${repair(site).replace('Run', 'run')}`;
  const invalid = name ? invalidSetting({ hooks: frontmatter.hooks ?? {} }) : 'its frontmatter is not YAML with a name';
  if (!name || invalid) return [problem('analyst-missing', `Claude Code ignores ${path}: ${invalid}.`, restore)];

  const findings: Finding[] = [];
  const tools = String(frontmatter.tools ?? '').match(/[^\s,(]+(\([^)]*\))?/g) ?? ['every tool'];
  const extra = tools.filter((tool) => !/^Bash(\(|$)/.test(tool));
  if (extra.length > 0) {
    // The profile judges these as it does a command. Any other tool could act unseen.
    const level = extra.every((tool) => ['Read', 'Grep', 'Glob'].includes(tool)) ? advice : problem;
    findings.push(level('analyst-extra-tools', `${path} gives ${name} ${extra.join(', ')}.`, 'Set "tools: Bash".'));
  }
  if (site.scope === 'plugin') return findings;
  const entries = hookEntries(frontmatter.hooks).filter(({ handler }) => /\banalyst=/.test(commandLineOf(handler)));
  if (!(found.config instanceof Error) && !analystNamed(name, found.config)) {
    const message = `${path} is an analyst that the config does not list. It gets no announcement, so its prompt makes it stop, and in an untrusted folder it is not read-only.`;
    findings.push(advice('analyst-not-listed', message, `Add "${name}": {} under "analysts" in ${site.configFile}.`));
  }
  const gap = gapIn(entries, frontmatterHooks(site.scope, name));
  if (gap) {
    const effect = analystNames(found).includes(name) ? 'only the settings keep it read-only' : 'it is not read-only';
    findings.push(problem('analyst-no-handler', `In ${path}, ${gap}, so ${effect}.`, restore));
  }
  return findings;
}
