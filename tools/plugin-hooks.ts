import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { eventNames, events } from '../scripts/claude/events.ts';
import { settingsHooks } from '../scripts/claude/handlers.ts';

const newer = eventNames.filter((event) => events[event].isNewToClaude);
const older = eventNames.filter((event) => !newer.includes(event));

/** The plugin's hook files by path. Claude Code finds the first by its name, and the second through the manifest. */
export const pluginHookFiles = {
  'hooks/hooks.json': {
    description: 'Guards every tool call, and holds hookrail:db-reader to reading',
    modules: ['../dist/guard/engine/mod.mjs'],
    hooks: settingsHooks('plugin', older),
  },
  '.claude-plugin/newer-hooks.json': {
    description: 'Events that older releases of Claude Code do not know. Those skip this file and keep the other',
    hooks: settingsHooks('plugin', newer),
  },
};

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [path, value] of Object.entries(pluginHookFiles)) writeFileSync(path, JSON.stringify(value, null, 2));
}
