import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { isChange } from '../../../hooks/model/facts.ts';
import { allParts } from '../../../tools/all-parts.ts';
import { makeRoot, surroundings, verdictOn } from '../../support/engine.ts';

const folder = new URL('../../cases/effects/', import.meta.url);
const emptyRoot = makeRoot();

/** `credential` or `deploy` if the command has such a fact, `read` if it is shown to be one, and otherwise `other`. */
function labelOf(text, root = emptyRoot) {
  const facts = allParts.shell().describeShell(text, root, surroundings(root));
  if (facts.some(({ kind }) => kind === 'credential')) return 'credential';
  if (facts.some(({ action }) => action === 'deploy')) return 'deploy';
  return facts.every((fact) => ['run', 'inspect', 'file'].includes(fact.kind) && !isChange(fact)) ? 'read' : 'other';
}

describe.each(readdirSync(folder))('%s', (name) => {
  const lines = readFileSync(new URL(name, folder), 'utf8').match(/^\w.*/gm);
  test.each(lines)('%s', (line) => {
    const [, label, commands] = /^(\w+) (.*)/.exec(line);
    const texts = commands.match(/(?:'[^']*'|[^;])+/g);
    for (const text of texts) expect.soft(labelOf(text), text).toBe(label);
  });
});

test.each([
  ['yarn why zod', { '.yarnrc.yml': 'yarnPath: tools/yarn.cjs\n' }],
  ['pnpm list', { '.pnpmfile.cjs': 'module.exports = {};\n' }],
  ['pnpm audit', { 'package.json': '{"scripts":{"audit":"node audit.js"}}' }],
  ['cargo tree --locked', { '.cargo/config.toml': '[build]\nrustc-wrapper = "./wrap"\n' }],
  ['cargo tree', { 'Cargo.toml': '[package]\n' }],
  ['uv tree', { 'pyproject.toml': '[project]\n' }],
])('%s is no read beside %j', (text, files) => expect(labelOf(text, makeRoot(files))).toBe('other'));

test("a script's request to an unknown address is taken for a test, and its other deletions are not", () => {
  const files = { 'smoke.sh': 'curl -X DELETE "$BASE_URL/todos/1"\n', 'clean.sh': 'anycloud volumes delete data\n' };
  expect(verdictOn('sh smoke.sh', { files }).rule).toBeUndefined();
  expect(verdictOn('sh clean.sh', { files }).rule).toBe('infra/destroy');
});

describe('unattended', () => {
  const ruleOn = (call) => verdictOn(call, { config: { preset: 'unattended' } }).rule;
  test.each([
    ['ssh web ./deploy.sh', 'infra/remote-host'],
    ['ssh web "sudo sed -i s/a/b/ /etc/app.conf"', 'infra/remote-host'],
    ['ssh web docker exec app touch /data/a', 'infra/remote-host'],
    ['ssh web psql -c "\'DELETE FROM t WHERE id = 1\'"', 'infra/remote-host'],
    ['rsync -a dist/ web:/srv/app/', 'infra/remote-host'],
    ['gcloud compute ssh web --command "systemctl restart app"', 'infra/remote-host'],
    [{ tool: 'mcp__ssh__exec', input: { command: 'systemctl restart app' } }, 'infra/remote-host'],
    [{ tool: 'mcp__github__merge_pull_request', input: { pullNumber: 1 } }, 'infra/deploy'],
    [{ tool: 'mcp__vercel__deploy_to_vercel', input: {} }, 'infra/deploy'],
    [{ tool: 'mcp__render__update_environment_variables', input: {} }, 'infra/deploy'],
    ['ssh web "systemctl status app; journalctl -u app > /tmp/app.log"', undefined],
    ['docker exec app touch /data/a', undefined],
    [{ tool: 'mcp__ssh__exec', input: { command: 'uptime' } }, undefined],
    [{ tool: 'mcp__vercel__list_deployments', input: {} }, undefined],
    [{ tool: 'mcp__gitlab__create_merge_request', input: {} }, undefined],
  ])('%j', (call, rule) => expect(ruleOn(call)).toBe(rule));
});
