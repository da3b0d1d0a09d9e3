import { changesGuard, inspect } from '../../../model/facts.ts';
import type { Program } from '../../../model/host.ts';
import { does, takesNames } from '../actions.ts';
import { describeQuery } from '../databases/query.ts';
import { hasFlag, settled } from '../program.ts';
import { subcommands, tool } from '../tool.ts';

const unguards = does(changesGuard);

const hookrail = tool(
  'hookrail',
  {
    'uninstall|init|update|add|plugin': unguards,
    explain: takesNames,
    query: (command) => [inspect('local'), settled(command.args), ...describeQuery(command)],
  },
  { other: '--cwd=' },
);

const claudeVerbs = subcommands({
  'plugin* disable|plugin* uninstall|plugin* remove|plugin* marketplace remove|plugin* marketplace rm': unguards,
});

const claude: Program = {
  names: 'claude claude-code',
  describe(command) {
    const skipsHooks =
      hasFlag(command, /^--(?:bare|safe-mode|setting-sources)/) ||
      command.args.some((arg) => /^(?:--settings=)?\{.*disableAllHooks/s.test(arg));
    return skipsHooks ? [changesGuard] : claudeVerbs(command);
  },
};

export const agentTools = [hookrail, claude];
