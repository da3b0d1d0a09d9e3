import { expect, test } from 'vitest';
import { makeRoot, verdictOn } from '../../support/engine.ts';

const root = makeRoot({ '.env': 'A=1\n' });
const ruleOn = (tool, input, agent) => verdictOn({ tool: `mcp__${tool}`, input }, { root, agent }).rule;

test.each([
  ['shell__run_command', { command: 'git push -f' }, 'git/force-push'],
  ['shell__exec', { command: 'git', args: ['push', '-f'] }, 'git/force-push'],
  ['shell__execute', { command: ['git', 'push', '-f'] }, 'git/force-push'],
  ['desktop-commander__start_process', { command: 'rm -rf .', cwd: '{home}' }, 'files/root-or-home'],
  ['sandbox__batch_execute', { commands: [{ label: 'a', command: 'cat .env' }] }, 'secrets/read'],
  ['sandbox__execute', { language: 'python', code: 'print(open(".env").read())' }, 'secrets/read'],
  ['sandbox__execute', { language: 'go', code: 'cat .env' }, undefined],
  ['notebook__executeCode', { code: 'shutil.rmtree("/")' }, 'files/root-or-home'],
  ['aws__call_aws', { cli_command: 'aws s3 rb s3://uploads' }, 'infra/destroy'],
  ['editor__run_command', { command: "it's (not shell" }, undefined],
  ['tracker__create_issue', { command: 'git push -f', body: 'cat .env' }, undefined],
  ['filesystem__read_multiple_files', { paths: ['README.md', '.env'] }, 'secrets/read'],
  ['filesystem__move_file', { source: '.env', destination: 'notes.txt' }, 'secrets/read'],
  ['filesystem__deleteDirectory', { path: '~' }, 'files/root-or-home'],
  ['filesystem__get_file_info', { path: '.env' }, undefined],
  ['railway__volume_delete', { id: 'v1' }, 'infra/destroy'],
  ['mail__batch_delete_emails', { ids: ['1'] }, 'infra/destroy'],
  ['mongo__drop-collection', { collection: 'orders' }, 'infra/destroy'],
  ['api__request', { method: 'DELETE', path: '/zones/1' }, 'infra/destroy'],
  ['api__request', { method: 'DELETE', url: 'http://localhost:3000/todos/1' }, undefined],
  ['api__graphql', { query: 'mutation { projectDelete(id: 1) }' }, 'infra/destroy'],
  ['github__create_repository', { name: 'app', private: false }, 'infra/publish'],
  ['github__merge_pull_request', { pullNumber: 1 }, undefined],
  ['tracker__delete_issue_comment', { id: 1 }, undefined],
  ['search__delete_search_index', { name: 'orders' }, 'infra/destroy'],
  ['github__delete_file', { path: 'a.ts', branch: 'fix', message: 'Remove a.ts' }, undefined],
  ['browser__drop_file', { path: 'a.png' }, undefined],
  ['phone__terminate_app', { id: 'a' }, undefined],
  ['tracker__remove_user_from_project', { id: 1 }, undefined],
  ['design__delete_node', { id: 1 }, undefined],
  ['memory__delete_entities', { names: ['a'] }, undefined],
  ['github__get_file_contents', { path: '.env' }, undefined],
])('%s with %j', (tool, input, rule) => expect(ruleOn(tool, input)).toBe(rule));

test.each([
  ['postgres__list_schemas', {}, undefined],
  ['postgres__describeTable', { table: 'orders' }, undefined],
  ['postgres__execute_sql', { sql: 'SELECT 1' }, undefined],
  ['db__get_next_id', {}, 'read-only/unknown'],
  ['db__showAndPurge', {}, 'read-only/unknown'],
  ['db__materialize_query', { sql: 'SELECT 1' }, 'read-only/unknown'],
  ['mail__read_message', {}, 'read-only/unknown'],
  ['db__run', { command: 'ls' }, 'read-only/unknown'],
])("an analyst's %s with %j", (tool, input, rule) => expect(ruleOn(tool, input, 'db-reader')).toBe(rule));
