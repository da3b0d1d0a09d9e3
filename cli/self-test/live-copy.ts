import { cpSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { execa } from 'execa';
import { stringify } from 'yaml';
import type { Config } from '../../hooks/config/schema.ts';
import { basename, dirname, join } from '../../hooks/paths/paths.ts';
import { isOurHandler } from '../../scripts/claude/handlers.ts';
import { hookEntries } from '../../scripts/claude/settings.ts';
import { analystFiles } from './analyst-checks.ts';
import { scratchEnvironment } from './session/claude.ts';
import { carriers, type Survey } from './survey.ts';

export interface Copy {
  root: string;
  home: string;
}

/** The copy's config stops this command, whichever guards the user has switched off. */
export const stoppedCommand = 'touch main-stopped.marker';

/**
 * Copies the install under test into a new git repository. Nothing else of the user's is copied: their hooks,
 * helpers, linters and `env` would run programs or reach the network.
 */
export async function copyInstall(found: Survey, config: Config, scratch: string): Promise<Copy> {
  const { site } = found;
  const [root, home] = [join(scratch, 'project'), join(scratch, 'home')];
  const folder = join(site.scope === 'project' ? root : home, '.claude');
  const custom = [{ id: 'self-test', command: stoppedCommand, decision: 'deny' }];
  write(join(folder, 'hookrail.json'), JSON.stringify({ ...config, custom, lint: [], protect: [] }));
  write(join(root, 'src/README.md'), 'A subfolder to start in.\n');
  if (site.scope !== 'plugin') copyWiring(found, folder);

  const git = execa({ cwd: root, env: scratchEnvironment(home, scratch), extendEnv: false });
  const tracked = await execa({ cwd: site.root, reject: false })`git ls-files .claude/settings.json`;
  await git`git init --quiet`;
  await git`git add src`;
  // What a new worktree holds depends on what the user has committed.
  if (site.scope === 'project' && tracked.stdout)
    await git`git add .claude :!.claude/*.local.json :!*/receipt.local.json`;
  await git`git -c user.name=hookrail -c user.email=hookrail@example.invalid commit --quiet --message Start`;
  return { root, home };
}

function copyWiring(found: Survey, folder: string): void {
  if (existsSync(found.site.guardDir))
    cpSync(found.site.guardDir, join(folder, 'hooks/hookrail'), { recursive: true, dereference: true });
  for (const { path, value, dropped } of carriers(found)) {
    const settings = { hooks: onlyOurs(value.hooks), disableAllHooks: value.disableAllHooks };
    if (!dropped) write(join(folder, basename(path)), JSON.stringify(settings));
  }
  for (const { name, frontmatter } of analystFiles(found).toReversed()) {
    const kept = { name, description: 'A copy', tools: frontmatter.tools, hooks: onlyOurs(frontmatter.hooks) };
    write(
      join(folder, 'agents', `${encodeURIComponent(String(name))}.md`),
      `---\n${stringify(kept, { lineWidth: 0 })}---\nFollow the script.\n`,
    );
  }
}

function onlyOurs(hooks: unknown): Record<string, unknown[]> {
  const groups: Record<string, unknown[]> = {};
  for (const { event, matcher, handler } of hookEntries(hooks)) {
    if (isOurHandler(handler)) groups[event] = [...(groups[event] ?? []), { matcher, hooks: [handler] }];
  }
  return groups;
}

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
