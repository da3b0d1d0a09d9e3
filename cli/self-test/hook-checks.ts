import { statSync } from 'node:fs';
import which from 'which';
import { isInside, join } from '../../hooks/paths/paths.ts';
import { isOurHandler } from '../../scripts/claude/handlers.ts';
import { type HookEntry, hookEntries, recordOf } from '../../scripts/claude/settings.ts';
import { hookEvents } from '../../scripts/claude/settings-schema.ts';
import { isOurPlugin } from '../../scripts/claude/wiring.ts';
import { nodeFiles } from '../../scripts/site/node-files.ts';
import { readAgents } from './agents.ts';
import { advice, type Finding, problem } from './finding.ts';
import { type Launch, launchesOf } from './hook-command.ts';
import { matcherFault, nearMiss } from './matchers.ts';
import { manifestOf, pluginHookFiles, readRecord } from './plugins.ts';
import { hookVariables, onPath, type Survey } from './survey.ts';

/** The user's other hooks, checked by reading them. None is ever run. */

interface Source {
  path: string;
  hooks: unknown;
  pluginRoot?: string;
}

const largestScript = 1024 * 1024;

export function checkOtherHooks(found: Survey): Finding[] {
  const { site, settings, agents, plugins } = found;
  const inDevelopment = manifestOf(site.root).name ? [site.root] : [];
  const pluginRoots = [
    ...inDevelopment,
    ...plugins.flatMap(({ id, root, enabled }) => (enabled && !isOurPlugin(id) ? [root] : [])),
  ];
  const sources: Source[] = [
    ...settings.map(({ path, value }) => ({ path, hooks: value.hooks })),
    ...agents.map(({ path, frontmatter }) => ({ path, hooks: frontmatter.hooks })),
    ...pluginRoots.flatMap((pluginRoot) =>
      pluginHookFiles(pluginRoot).map((path) => ({ path, hooks: readRecord(path).hooks, pluginRoot })),
    ),
  ];
  return [
    ...settings.flatMap(({ path, value }) => misplacedEvents(path, value)),
    ...sources.flatMap((source) => [...badEvents(source), ...checkEntries(source, found)]),
    ...pluginRoots.flatMap(pluginAgentHooks),
  ];
}

function misplacedEvents(path: string, settings: Record<string, unknown>): Finding[] {
  return hookEvents
    .filter((event) => Array.isArray(settings[event]))
    .map((event) =>
      problem('hook-event', `${path}: ${event} is at the top level, so it never fires.`, 'Move it into "hooks".'),
    );
}

function badEvents({ path, hooks }: Source): Finding[] {
  const shape = 'Write "hooks": { "Event": [{ "matcher": "...", "hooks": [...] }] }.';
  if (Array.isArray(hooks) && hooks.length > 0)
    return [problem('hook-event', `${path}: "hooks" is a list, so none fires.`, shape)];
  return Object.entries(recordOf(hooks)).flatMap(([event, groups]) => {
    if (hookEvents.includes(event)) {
      return !groups || Array.isArray(groups)
        ? []
        : [problem('hook-event', `${path}: ${event} is not a list, so it never fires.`, shape)];
    }
    if (!Array.isArray(groups) || groups.length === 0 || !/^[a-z]/i.test(event)) return [];
    const meant = nearMiss(event, hookEvents);
    const message = `${path}: ${event} is not a known hook event.`;
    return [
      meant ? problem('hook-event', message, `Write ${meant}.`) : advice('hook-event', message, 'Check its name.'),
    ];
  });
}

function pluginAgentHooks(root: string): Finding[] {
  return readAgents(join(root, 'agents'))
    .filter(({ frontmatter }) => hookEntries(frontmatter.hooks).length > 0)
    .map(({ path }) =>
      problem(
        'plugin-agent-hooks',
        `${path} has frontmatter hooks, which Claude Code ignores in a plugin's agent.`,
        "Move them to the plugin's hooks/hooks.json and test agent_type there, or copy the agent to .claude/agents/.",
      ),
    );
}

function checkEntries({ path, hooks, pluginRoot }: Source, found: Survey): Finding[] {
  const { root } = found.site;
  const variables = hookVariables(found.site, pluginRoot);
  // A hook for all projects may name a script that only some of them have.
  const isForeign = ({ script }: Launch): boolean =>
    !isInside(path, root) && !!script && isInside(script.path, root) && !nodeFiles.kind(script.path);
  return hookEntries(hooks)
    .filter(({ handler }) => !isOurHandler(handler))
    .flatMap((entry) => {
      const launches = launchesOf(entry.handler, root, variables);
      return [
        ...checkMatcher(entry),
        ...launches.filter((launch) => !isForeign(launch)).flatMap((launch) => checkLaunch(launch, found)),
        ...[String(entry.handler.command ?? ''), ...launches.map(scriptText)].flatMap((text, index) =>
          checkText(text, launches[index - 1]?.script?.path ?? 'its command', entry, found),
        ),
      ].map((finding) => ({ ...finding, message: `${path}, ${entry.event} hook: ${finding.message}` }));
    });
}

function checkMatcher({ event, matcher = '' }: HookEntry): Finding[] {
  const fault = matcherFault(event, matcher);
  if (!fault) return [];
  return fault.isDead
    ? [problem('hook-matcher', `the matcher "${matcher}" can never match.`, fault.fix)]
    : [advice('hook-matcher', `the matcher "${matcher}" has a name that matches nothing known.`, fault.fix)];
}

function checkLaunch({ program, script }: Launch, found: Survey): Finding[] {
  if (!script) return [];
  const { path } = script;
  if (script.isSplit) {
    return [
      problem('hook-unquoted-path', `the shell splits ${path} at its space.`, 'Put the variable in double quotes.'),
    ];
  }
  if (nodeFiles.kind(path) !== 'file') {
    return [problem('hook-script-missing', `${path} does not exist.`, 'Restore the script, or correct the path.')];
  }
  if (script.isDirect && process.platform !== 'win32' && !which.sync(path, { nothrow: true })) {
    return [problem('hook-not-executable', `${path} has no run bit.`, 'Run chmod +x on it.')];
  }
  if (script.isDirect && /^#!.*\r\n/.test(scriptText({ program, script }))) {
    return [
      problem(
        'hook-not-executable',
        `${path} has CRLF line ends, so its #! line names no program.`,
        'Save it with LF.',
      ),
    ];
  }
  if (!script.isDirect && !onPath(found, program) && !program.includes('/')) {
    return [problem('hook-program-missing', `${program} is not on the PATH.`, `Install ${program}.`)];
  }
  const message = `${path} is named by a relative path, which fails once Claude works in another folder.`;
  return script.isRelative
    ? [advice('hook-relative-path', message, 'Start the path with "$CLAUDE_PROJECT_DIR"/.')]
    : [];
}

function scriptText({ script }: Launch): string {
  const isSmall = script && nodeFiles.kind(script.path) === 'file' && statSync(script.path).size < largestScript;
  return (isSmall && nodeFiles.read(script.path)) || '';
}

/** Reads a command or script of any language, so it looks only for a few unmistakable spellings. */
function checkText(source: string, name: string, { event, handler }: HookEntry, found: Survey): Finding[] {
  const text = source.replace(/^\s*(#|\/\/).*$/gm, '');
  const findings: Finding[] = [];
  const needsJq = /(^|[|(`;&])[ \t]*jq\s+[-'".]/m.test(text) && !/(command -v|which|type|hash)\s+jq/.test(text);
  if (needsJq && !onPath(found, 'jq')) {
    findings.push(problem('hook-program-missing', `${name} needs jq, which is not on the PATH.`, 'Install jq.'));
  }
  const canBlock = /\b(exit|return|exitCode)\W{1,4}2\b|permissionDecision|decision\W+block/i.test(text);
  const meansToBlock =
    /\b(block(ed|ing)?|den(y|ied)|forbidden|refus\w+|not (allowed|permitted)|dangerous|protected)\b(.{0,200}\n){0,3}.{0,200}\bexit[ (]1\b/i;
  const failsOnMatch = /\bgrep\b[^\n]{0,300}(&&|;\s*then)[^|]{0,200}?\bexit 1\b/;
  const isGate = ['PreToolUse', 'UserPromptSubmit'].includes(event) && handler.onFailure !== 'block';
  if (isGate && !canBlock && (meansToBlock.test(text) || failsOnMatch.test(text))) {
    findings.push(
      advice('hook-exit-1', `${name} seems to refuse with exit 1, which lets the call through.`, 'Exit with 2.'),
    );
  }
  if (
    event === 'PreToolUse' &&
    /\bdecision\W{1,8}(block|approve)\b/.test(text) &&
    !text.includes('permissionDecision')
  ) {
    const fix = 'Print hookSpecificOutput.permissionDecision, or exit with 2.';
    findings.push(
      advice('hook-deprecated-decision', `${name} prints "decision", which is deprecated for PreToolUse.`, fix),
    );
  }
  return findings;
}
