import { infra } from '../../../model/facts.ts';
import { hasFlag, isDryRun, partlyKnown, phraseOf } from '../unrecognised.ts';

const hookrail = partlyKnown('hookrail', (command) => {
  const changes = /^(?:uninstall|init|update|add|plugin)(?: |$)/.test(phraseOf(command, '--cwd'));
  return changes && !isDryRun(command) ? [infra('unguard')] : [];
});

const claude = partlyKnown('claude claude-code', (command) => {
  const removes = /^plugins? (?:disable|uninstall|remove|marketplace (?:remove|rm))\b/.test(phraseOf(command));
  const skipsHooks =
    hasFlag(command, /^--(?:bare|safe-mode|setting-sources)/) ||
    command.args.some((arg) => /^(?:--settings=)?\{.*disableAllHooks/s.test(arg));
  return removes || skipsHooks ? [infra('unguard')] : [];
});

export const agentTools = [hookrail, claude];
