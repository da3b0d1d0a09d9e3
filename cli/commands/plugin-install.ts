import { UserError } from '../../hooks/model/user-error.ts';
import { claudePlugin, findClaude, hasShell, pluginId, stableCopy, writeStableCopy } from '../install/plugin.ts';
import { packagedGuard } from '../install/receipt.ts';
import { say } from '../install/report.ts';

export async function run(): Promise<number> {
  if (!hasShell(process.platform, process.env)) {
    throw new UserError(
      'The plugin needs sh, which on Windows comes with Git Bash. Run hookrail init instead: it needs only Node.',
    );
  }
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
