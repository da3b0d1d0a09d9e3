import { expect, test } from 'vitest';
import { judge } from '../../../hooks/judge.ts';
import { allParts } from '../../../tools/all-parts.ts';

const home = 'C:/Users/Dev';
const [root, temp] = [`${home}/App`, `${home}/AppData/Local/Temp`];
const files = new Map([[`${temp}/job.sh`, 'git push -f']]);
const around = {
  config: { version: 1 },
  place: { root, home, temp, userDir: `${home}/.claude`, guardDir: `${root}/.claude/hooks/hookrail` },
  host: {
    parts: allParts,
    kind: (path) => (files.has(path) ? 'file' : undefined),
    read: (path) => files.get(path),
    list: (folder) => (folder === temp ? ['job.sh'] : []),
    realPath: () => undefined,
  },
};

test.each([
  ['bash /tmp/job.sh', 'git/force-push'],
  ['source /tmp/job.sh', 'git/force-push'],
  ['cd /tmp && ./job.sh', 'git/force-push'],
  ['for job in /tmp/*.sh; do sh "$job"; done', 'git/force-push'],
  ['echo "DROP TABLE users" > /tmp/q.sql; psql -f "$TEMP/q.sql"', 'sql/drop'],
  ['cd /tmp && rm -rf /c/Users/Dev', 'files/root-or-home'],
  ['rm -rf /tmp/build', undefined],
  ['rm -rf /tmp/*', 'files/outside-project'],
  ['ssh host bash /tmp/job.sh', undefined],
])("in Git Bash, /tmp is Windows' temp folder: %s", (command, rule) =>
  expect(judge({ tool: 'Bash', input: { command }, cwd: root }, around).rule).toBe(rule),
);
