import { join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { checkOtherHooks } from '../../../cli/self-test/hook-checks.ts';
import { survey } from '../../../cli/self-test/survey.ts';
import { installedOnce, narrowPath, selfTest, writeFile } from '../../support/installed.ts';
import { type Project, scratchProject } from '../../support/project.ts';

interface Hook {
  event?: string;
  matcher?: string;
  command?: string;
  handler?: Record<string, unknown>;
  /** The text of .claude/hooks/check.sh. */
  script?: string;
  mode?: number;
}

const check = '"$CLAUDE_PROJECT_DIR"/.claude/hooks/check.sh';

function addHook(project: Project, hook: Hook, file = project.path('.claude/settings.json')): void {
  const { event = 'PreToolUse', matcher = 'Bash', command = check, script = 'exit 0', mode = 0o755 } = hook;
  writeFile(
    file,
    JSON.stringify({ hooks: { [event]: [{ matcher, hooks: [{ type: 'command', command, ...hook.handler }] }] } }),
  );
  writeFile(project.path('.claude/hooks/check.sh'), script.startsWith('#!') ? script : `#!/bin/sh\n${script}\n`, mode);
}

/** On a machine that has sh and node, but no jq. */
function findingsIn(project: Project): string[] {
  vi.stubEnv('HOME', project.home)
    .stubEnv('CLAUDE_CONFIG_DIR', '')
    .stubEnv('PATH', narrowPath(project, 'sh', 'node'));
  return checkOtherHooks(survey(project.root)).map(({ level, id }) => `${level} ${id}`);
}

function findingsFor(hook: Hook): string[] {
  const project = scratchProject();
  addHook(project, hook);
  return findingsIn(project);
}

afterEach(() => void vi.unstubAllEnvs());

describe('a hook that is broken', () => {
  const dead = [
    'Bash Edit',
    'bash',
    '^Bashh',
    'Bashh',
    'edit|write',
    'Bash(git commit:*)',
    '*.ts',
    '.*\\.py$',
    'mcp__github',
    'Edit(',
  ];
  it.each<[string, Hook]>([
    ...dead.map((matcher): [string, Hook] => ['problem hook-matcher', { matcher }]),
    ['problem hook-matcher', { event: 'SessionStart', matcher: 'Bash' }],
    ['advice hook-matcher', { matcher: 'Edit|write' }],
    ['advice hook-matcher', { matcher: 'Teleport' }],
    ['problem hook-event', { event: 'preToolUse' }],
    ['advice hook-event', { event: 'BeforeAnything' }],
    ['problem hook-script-missing', { command: '"$CLAUDE_PROJECT_DIR/gone.sh"' }],
    ['problem hook-script-missing', { command: 'cat | node ~/hooks/gone.js || exit 2' }],
    ['problem hook-script-missing', { command: 'node', handler: { args: ['${CLAUDE_PROJECT_DIR}/gone.js'] } }],
    ['problem hook-not-executable', { mode: 0o644 }],
    ['problem hook-not-executable', { script: '#!/bin/sh\r\nexit 0\r\n' }],
    ['problem hook-unquoted-path', { command: '$CLAUDE_PROJECT_DIR/.claude/hooks/check.sh' }],
    ['problem hook-program-missing', { script: "COMMAND=$(cat | jq -r '.tool_input.command')" }],
    ['problem hook-program-missing', { command: "jq -r '.tool_input.command' >> ~/commands.log" }],
    ['problem hook-program-missing', { command: `ruby ${check}` }],
    ['advice hook-relative-path', { command: './.claude/hooks/check.sh' }],
    ['advice hook-relative-path', { command: 'sh .claude/hooks/check.sh' }],
    ['advice hook-exit-1', { script: 'if grep -q DROP; then\n  echo "Blocked: no writes" >&2\n  exit 1\nfi' }],
    ['advice hook-exit-1', { script: 'print("Dangerous command", file=sys.stderr)\nsys.exit(1)' }],
    ['advice hook-exit-1', { command: 'grep -q "rm -rf" && exit 1 || exit 0' }],
    ['advice hook-deprecated-decision', { script: `echo '{"decision": "block", "reason": "no"}'` }],
  ])('gets %s for %j', (finding, hook) => {
    expect(findingsFor(hook)).toEqual([finding]);
  });

  it.each([[{ Stop: [{ hooks: [] }] }], [{ hooks: [{ event: 'Stop' }] }], [{ hooks: { Stop: { hooks: [] } } }]])(
    'is found in the wrong shape %j',
    (settings) => {
      expect(findingsIn(scratchProject({ '.claude/settings.json': JSON.stringify(settings) }))).toEqual([
        'problem hook-event',
      ]);
    },
  );

  const agent =
    '---\nname: checker\ndescription: Use when: asked\nhooks:\n  PreToolUse:\n    - matcher: bash\n      hooks: [{ type: command, command: "true" }]\n---\n';

  it("is found in an agent's frontmatter", () => {
    expect(findingsIn(scratchProject({ '.claude/agents/team/checker.md': agent }))).toEqual(['problem hook-matcher']);
  });

  it.each([
    [true, ['problem plugin-agent-hooks']],
    [false, []],
  ])("is found in a plugin's agent when enabled is %s", (enabled, findings) => {
    const project = scratchProject();
    const [userDir, installPath] = [join(project.home, '.claude'), join(project.home, 'tools')];
    writeFile(join(installPath, 'agents/checker.md'), agent);
    writeFile(
      join(userDir, 'plugins/installed_plugins.json'),
      JSON.stringify({ plugins: { 'tools@team': [{ scope: 'user', installPath }] } }),
    );
    writeFile(join(userDir, 'settings.json'), JSON.stringify({ enabledPlugins: { 'tools@team': enabled } }));
    expect(findingsIn(project)).toEqual(findings);
  });
});

describe('a hook that is healthy', () => {
  const matchers = [
    ...[
      '',
      '*',
      '.*',
      'Bash, Edit',
      'Write|Edit|MultiEdit',
      '^(Edit|Write)$',
      'Notebook.*',
      'Task',
      'Edit|Write|apply_patch',
    ],
    ...[
      'mcp__memory__.*',
      'mcp__.*__write.*',
      'mcp__brave-search__query',
      '.*github.*',
      '^mcp__',
      '^(?!Read$).*',
      'Bash|bash',
    ],
  ];
  it.each<Hook>([
    ...matchers.map((matcher) => ({ matcher })),
    { event: 'SessionStart', matcher: 'startup|resume' },
    { event: 'Notification', matcher: 'permission_prompt', command: `osascript -e 'display notification "Done"'` },
    { event: 'Stop', matcher: 'anything' },
    { event: '_disabled_PreToolUse' },
    { command: '"${CLAUDE_PROJECT_DIR:-.}/.claude/hooks/check.sh" --strict 2>/dev/null || true' },
    { command: `sh ${check}`, mode: 0o644 },
    { command: 'cd "$CLAUDE_PROJECT_DIR" && ./.claude/hooks/check.sh' },
    { command: '[ -x ./optional.sh ] && ./optional.sh || true' },
    { command: 'if [ -f scripts/lint.sh ]; then scripts/lint.sh; fi' },
    { command: `./local-override.sh || ${check}` },
    { command: '"$(git rev-parse --show-toplevel)"/tools/check.sh' },
    { command: '$TOOLS/check.sh' },
    { command: 'npx prettier --write src/generated.ts' },
    { command: `node -e "require('./x.js')"` },
    { command: 'python3 -m hooks.check' },
    { command: 'bun run lint' },
    { command: `sh -c 'echo a/b'` },
    { command: 'echo "never block" >> ./log/hooks.txt' },
    { command: '${CLAUDE_PROJECT_DIR}/.claude/hooks/check.sh', handler: { args: [] } },
    { handler: { type: 'prompt', prompt: 'Reply with {"decision": "block"}', command: undefined } },
    { script: 'command -v jq >/dev/null || exit 0\njq -r .cwd' },
    { script: '# Needs no jq: cat | jq -r .cwd\ngh pr view --jq .title' },
    { script: 'read -r input || { echo "Invalid input" >&2; exit 1; }\necho "Blocked" >&2\nexit 2' },
    { script: 'mkdir -p logs || exit 1\ncat >> logs/calls' },
    { script: 'echo "Blocked" >&2\nexit 1', handler: { onFailure: 'block' } },
    { event: 'Stop', script: `echo '{"decision": "block", "reason": "Tests fail"}'` },
    { event: 'PostToolUse', script: 'echo "protected file changed"; exit 1' },
  ])('gets no finding for %j', (hook) => {
    expect(findingsFor(hook)).toEqual([]);
  });

  it("may be the user's, and name a script that this project lacks", () => {
    const project = scratchProject();
    addHook(project, { command: '"$CLAUDE_PROJECT_DIR"/format.sh' }, join(project.home, '.claude/settings.json'));
    expect(findingsIn(project)).toEqual([]);
  });
});

describe('beside a good install', () => {
  const installed = installedOnce();

  it.each([
    ['Bash', true],
    ['bash', false],
  ])('with the matcher %s, ok is %s and the hook is not run', (matcher, ok) => {
    const project = installed();
    addHook(
      project,
      { matcher, script: 'touch "$CLAUDE_PROJECT_DIR/ran"' },
      join(project.home, '.claude/settings.json'),
    );
    expect(selfTest(project).ok).toBe(ok);
    expect(project.has('ran')).toBe(false);
  });
});
