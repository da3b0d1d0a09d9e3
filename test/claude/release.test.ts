import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { runSession, scratchEnvironment } from '../../cli/self-test/session/claude.ts';
import { bash } from '../../cli/self-test/session/script.ts';
import { version } from '../../package.json';
import { claudeBinary } from '../../tools/on-demand.ts';
import { claude } from '../support/claude.ts';
import { blocks } from '../support/docs.ts';
import { need } from '../support/programs.ts';
import { checkout, scratchProject } from '../support/project.ts';

/** A repository with one commit, in which the release script runs. */
async function maintainer() {
  const project = scratchProject({ 'a.txt': 'a\n' }, 'hookrail');
  project.write('../home/.gitconfig', '[user]\nname = Test\nemail = test@example.com\n');
  const run = execa({ cwd: project.root, env: project.env, extendEnv: false, reject: false });
  await run`git add .`;
  await run`git commit -m Start`;
  const release = () => run`${join(checkout, 'node_modules/.bin/tsx')} ${join(checkout, 'tools/release.ts')}`;
  return { project, run, release };
}

/** Serves a repository on loopback, through git's own CGI program. */
async function serve({ root, env }) {
  const server = createServer(async (request, response) => {
    const { pathname, search } = new URL(request.url, 'http://localhost');
    const cgi = spawn('git', ['http-backend'], {
      env: {
        ...env,
        GIT_PROJECT_ROOT: root,
        GIT_HTTP_EXPORT_ALL: '1',
        PATH_INFO: pathname.replace('/hookrail.git', '/.git'),
        QUERY_STRING: search.slice(1),
        REQUEST_METHOD: request.method,
        CONTENT_TYPE: request.headers['content-type'],
      },
    });
    request.pipe(cgi.stdin);
    const output = Buffer.concat(await cgi.stdout.toArray());
    const end = output.indexOf('\r\n\r\n');
    response.setHeader('Content-Type', /^Content-Type: (.*)/m.exec(output.subarray(0, end))?.[1] ?? 'text/plain');
    response.end(output.subarray(end + 4));
  }).listen(0, '127.0.0.1');
  onTestFinished(() => server.close());
  await once(server, 'listening');
  return `http://127.0.0.1:${server.address().port}/hookrail.git`;
}

test('the release branch is a marketplace whose plugin guards, and a package that npx runs unbuilt', async () => {
  const { project: source, run, release } = await maintainer();
  expect((await release()).stdout).toContain(`holds ${version}`);
  expect((await run`git status --porcelain`).stdout).toBe('');
  const url = await serve(source);

  const project = scratchProject();
  const user = execa({ cwd: project.root, env: scratchEnvironment(project.home, project.home), extendEnv: false });
  await user`${await claudeBinary()} plugin marketplace add ${url}#release`;
  await user`${await claudeBinary()} plugin install hookrail@hookrail`;
  const steps = [bash('touch marker'), bash('touch second; git stash clear')];
  const session = await claude({ cwd: project.root, home: project.home, steps });
  expect(session.calls[1]?.text).toContain('git/');
  expect([project.has('marker'), project.has('second')]).toEqual([true, false]);

  expect((await user`npx --yes git+${url}#release --version`).stdout).toBe(version);
});

test('the managed settings in the manual guard the very first run', async (context) => {
  need('bwrap', context);
  const { project: source, release } = await maintainer();
  await release();
  const project = scratchProject();
  const [settings] = blocks('docs/rollout.md', 'json');
  project.write('../managed/managed-settings.json', settings.replace(/https:[^"]+/, await serve(source)));
  // A mount namespace gives this one process an /etc of its own.
  const etc = `--tmpfs /etc --ro-bind /etc/passwd /etc/passwd --bind '${project.path('../managed')}' /etc/claude-code`;
  project.write('../claude', `#!/bin/sh\nexec bwrap --dev-bind / / ${etc} '${await claudeBinary()}' "$@"\n`);
  chmodSync(project.path('../claude'), 0o755);
  const steps = [bash('touch marker; git stash clear')];
  const session = await runSession(project.path('../claude'), { cwd: project.root, home: project.home, steps });
  expect(session.calls[0]?.text).toContain('git/drop-saved');
  expect(project.has('marker')).toBe(false);
});

test('a release needs a clean checkout and a new version', async () => {
  const { project, release } = await maintainer();
  await release();
  expect(await release()).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('released already') });
  project.write('a.txt', 'b\n');
  expect(await release()).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('uncommitted') });
});
