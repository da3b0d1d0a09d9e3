import { packagedGuard } from '../install/guard-copy.ts';
import { claudePlugin, findClaude, pluginId, stableCopy, writeStableCopy } from '../install/plugin.ts';
import { say } from '../install/report.ts';
import { requireShell } from '../install/shell.ts';

export async function run(): Promise<number> {
  requireShell();
  // Throws if the package is not built. An unbuilt plugin would refuse every call.
  packagedGuard();
  const claude = findClaude();
  writeStableCopy();
  await claudePlugin(claude, 'marketplace', 'add', stableCopy());
  await claudePlugin(claude, 'install', pluginId);
  await claudePlugin(claude, 'update', pluginId);
  say(`Installed the plugin from ${stableCopy()}.\nRestart Claude Code, then run /hookrail:self-test.`);
  return 0;
}
