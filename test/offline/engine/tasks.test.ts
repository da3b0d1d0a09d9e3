import { expect, test } from 'vitest';
import { makeRoot, verdictOn } from '../../support/engine.ts';

const root = makeRoot({
  'mise.toml': `\ufeff[tasks]\r\nlint = "eslint ."\r\npush = "git push"\r\n[tasks.wipe]\r\nrun = ["echo bye", "dropdb shop"]\r\n[tasks."db:fresh"]\r\ndepends = ["wipe", "db:fresh"]\r\n`,
  'pixi.toml': '[tasks\n',
  'pyproject.toml': '[tool.poe.tasks]\nreset = { shell = "git reset --hard" }\nall = { sequence = ["reset"] }\n',
  'deno.json': '{"tasks":{"ship":{"command":"git push -f"},"dev":"deno run main.ts"}}',
  'src/a.ts': '',
});

test.each([
  ['mise run wipe', 'sql/drop-database'],
  ['cd src && mise db:fresh', 'sql/drop-database'],
  ['mise run push -- -f', 'git/force-push'],
  ['mise run -- git push -f', 'git/force-push'],
  ['mise exec node@22 -- git push -f', 'git/force-push'],
  ['mise x -c "git push -f"', 'git/force-push'],
  ['mise run lint', undefined],
  ['mise run --dry-run wipe', undefined],
  ['mise run constructor', undefined],
  ['pixi run dropdb shop', 'sql/drop-database'],
  ['poe all', 'git/discard'],
  ['deno task ship', 'git/force-push'],
  ['deno task dev', undefined],
])('%s', (command, rule) => expect(verdictOn(command, { root }).rule).toBe(rule));
