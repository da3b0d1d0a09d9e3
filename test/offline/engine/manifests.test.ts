import { describe, expect, test } from 'vitest';
import { makeRoot, verdictOn } from '../../support/engine.ts';

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

/** For each file: its text, edits that install nothing new, and edits that do, with what the question names. */
const manifests = {
  'package.json': {
    text: json({
      name: 'app',
      version: '1.0.0',
      scripts: { test: 'vitest', build: 'tsc', prepare: 'npm run build', postinstall: 'npm run -s fix', fix: 'true' },
      dependencies: { ms: '^2.0.0', zod: '^3.0.0' },
    }),
    passes: [
      ['1.0.0', '1.1.0'],
      ['"vitest"', '"vitest run", "lint": "biome ci"'],
      ['"tsc"', '"tsc -b"'],
      ['"name"', '"jest": { "verbose": true }, "workspaces": ["apps/*"], "name"'],
      ['"ms": "^2.0.0",\n    "zod": "^3.0.0"', '"zod": "^3.0.0", "ms": "^2.0.0"'],
      ['"ms"', '"@app/ui": "workspace:*", "core": "file:../core", "ms"'],
      ['"name"', '"devDependencies": {}, "name"'],
    ],
    asks: [
      ['^3.0.0', '^4.0.0', 'dependencies.zod'],
      ['^3.0.0', 'workspace:*', 'dependencies.zod'],
      ['"ms": "^2.0.0",', '', 'dependencies.ms'],
      ['"ms"', '"pad": "file:pad.tgz", "ms"', 'dependencies.pad'],
      ['"name"', '"devDependencies": { "ky": "1" }, "name"', 'devDependencies.ky'],
      ['"name"', '"overrides": { "a": { "b": "file:../b" } }, "name"', 'overrides.a.b'],
      ['"name"', '"pnpm": { "onlyBuiltDependencies": ["esbuild"] }, "name"', 'esbuild'],
      ['"name"', '"packageManager": "yarn@4.0.0", "name"', 'packageManager'],
      ['"test"', '"preinstall": "node a.js", "test"', 'scripts.preinstall'],
      ['"true"', '"node a.js"', 'scripts.fix'],
      ['"1.0.0"', '"1.0.0",,', 'decides which code'],
      ['no such text', 'x', 'decides which code'],
    ],
  },
  'pnpm-workspace.yaml': {
    text: 'packages:\n  - apps/*\ncatalog:\n  zod: ^3.0.0\n',
    passes: [['  - apps/*', '  - apps/* # ours\n  - tools/*']],
    asks: [
      ['^3.0.0', '^4.0.0', 'catalog.zod'],
      ['catalog:', 'dangerouslyAllowAllBuilds: true\ncatalog:', 'dangerouslyAllowAllBuilds'],
    ],
  },
  'composer.json': {
    text: json({ require: { php: '^8.2', 'psr/log': '^3' }, scripts: { test: 'phpunit' } }),
    passes: [
      ['phpunit', 'pest'],
      ['^8.2', '^8.3'],
    ],
    asks: [
      ['"^3"', '"^2"', 'require.psr/log'],
      ['"test"', '"post-install-cmd"', 'scripts.post-install-cmd'],
      ['"require"', '"repositories": [{ "url": "https://example.com" }], "require"', 'repositories'],
    ],
  },
  'Cargo.toml': {
    text: '[package]\nname = "app"\nversion = "0.1.0"\n\n[features]\nfast = []\n\n[dependencies]\nserde = "1"\n',
    passes: [
      ['0.1.0', '0.2.0'],
      ['serde = "1"', 'serde = "1" # parsing\ncore = { path = "../core", version = "0.2" }'],
      ['fast = []', 'fast = []\ndefault = ["fast"]\n[profile.release]\nlto = true'],
    ],
    asks: [
      ['"1"', '{ version = "1", features = ["derive"] }', 'derive'],
      ['fast = []', 'fast = ["serde/rc"]', 'serde/rc'],
      ['serde = "1"', 'serde = "1"\npath = "0.1"', 'dependencies.path'],
      ['[features]', '[target."cfg(unix)".dev-dependencies]\nlibc = "0.2"\n[features]', 'libc'],
      ['[features]', '[patch.crates-io]\nserde = { path = "../serde" }\n[features]', 'patch.crates-io'],
      ['name = "app"', 'name = "app"\nbuild = "make.rs"', 'package.build'],
    ],
  },
  'pyproject.toml': {
    text: '[project]\nname = "app"\ndependencies = ["flask", "httpx"]\n\n[tool.ruff]\nline-length = 88\n',
    passes: [
      ['88', '100\n[tool.coverage.run]\nsource = ["app"]'],
      ['name = "app"', 'name = "app"\nrequires-python = ">=3.12"'],
      ['"flask", "httpx"', '\n  "httpx",\n  "flask",\n'],
      ['[tool.ruff]', '[build-system]\nrequires = ["hatchling>=1.2"]\n[tool.ruff]'],
    ],
    asks: [
      ['"flask"', '"flask", "celery"', 'celery'],
      ['[tool.ruff]', '[build-system]\nrequires = ["hatchling-extra"]\n[tool.ruff]', 'hatchling-extra'],
      ['[tool.ruff]', '[tool.poetry.group.dev.dependencies]\npytest = "8"\n[tool.ruff]', 'pytest'],
      ['[tool.ruff]', '[[tool.uv.index]]\nurl = "https://example.com"\n[tool.ruff]', 'tool.uv.index'],
      ['[tool.ruff]', '[dependency-groups]\ndev = ["mypy"]\n[tool.ruff]', 'mypy'],
    ],
  },
  Pipfile: {
    text: '[packages]\nflask = "*"\n\n[scripts]\nserve = "flask run"\n',
    passes: [['flask run', 'flask run --debug']],
    asks: [['[scripts]', '[docs]\nsphinx = "*"\n[scripts]', 'docs.sphinx']],
  },
  'setup.cfg': {
    text: '[metadata]\nversion = 1.0\n\n[options]\ninstall_requires =\n    flask\n',
    passes: [['version = 1.0', 'version = 1.1\n[flake8]\nmax-line-length: 100']],
    asks: [
      ['    flask', '    flask\n    celery>=5', 'celery>=5'],
      ['[options]', '[options.extras_require]\ntest = pytest\n[options]', 'pytest'],
    ],
  },
  'requirements-dev.txt': {
    text: 'flask==3.0\nhttpx\n',
    passes: [['flask==3.0\nhttpx', '# Web\nhttpx  # client\n\nflask==3.0\n-e .']],
    asks: [
      ['3.0', '3.1', 'flask==3.1'],
      ['httpx', 'httpx\n--extra-index-url https://example.com', '--extra-index-url'],
    ],
  },
  'go.mod': {
    text: 'module example.com/app\n\ngo 1.22\n\nrequire example.com/kit v1.0.0 // indirect\n',
    passes: [
      ['app\n\ngo 1.22', 'shop\n\ngo 1.23'],
      ['require example.com/kit v1.0.0 // indirect', 'require (\n\texample.com/kit v1.0.0\n)'],
    ],
    asks: [
      ['v1.0.0', 'v1.1.0', 'example.com/kit v1.1.0'],
      ['go 1.22', 'go 1.22\nreplace example.com/kit => ../kit', '../kit'],
    ],
  },
  Gemfile: {
    text: 'source "https://example.com"\ngem "rails"\n',
    passes: [['gem', '\n# The framework\ngem']],
    asks: [['gem "rails"', '# gem "rails"', 'Gemfile']],
  },
  'pubspec.yaml': {
    text: 'version: 1.0.0+1\ndependencies:\n  http: ^1.0.0\n',
    passes: [
      ['1.0.0+1', '1.0.1+2\nflutter:\n  assets: [images/]'],
      ['  http', '  core: { path: ../core }\n  flutter: { sdk: flutter }\n  http'],
    ],
    asks: [
      ['  http', '  path: ^1.9.0\n  http', 'dependencies.path'],
      ['  http', '  dio:\n  http', 'dependencies.dio'],
    ],
  },
  'package-lock.json': { text: '{"version":"1.0.0"}', passes: [], asks: [['1.0.0', '1.0.1', 'decides which code']] },
  'setup.py': {
    text: 'setup(\n    version="1.0",\n    install_requires=["flask==3"],\n)\n',
    passes: [['1.0', '1.1']],
    asks: [
      ['==3', '==2', 'setup.py'],
      ['"1.0"', 'run("1.0")', 'setup.py'],
    ],
  },
  'app.gemspec': {
    text: 'Gem::Specification.new do |spec|\n  spec.version = "1.0"\n  spec.add_dependency "rack", "3"\nend\n',
    passes: [['1.0', '1.1']],
    asks: [
      ['"3"', '"2"', 'app.gemspec'],
      ['1.0', '#{`id`}', 'app.gemspec'],
    ],
  },
  'mix.exs': {
    text: '[\n  version: "1.0.0",\n  deps: [{:plug, "~> 3"}]\n]\n',
    passes: [['1.0.0', '1.0.1']],
    asks: [['~> 3', '~> 2', 'mix.exs']],
  },
  'build.gradle.kts': {
    text: 'version = "1.0"\nandroid {\n  versionCode = 7\n}\nkit {\n  version = "3"\n}\n',
    passes: [
      ['1.0', '1.1'],
      ['  versionCode = 7', '  // Raised for each upload\n  versionCode = 8'],
    ],
    asks: [['"3"', '"4"', 'build.gradle.kts']],
  },
  'pom.xml': { text: '<version>1.0</version>\n', passes: [], asks: [['1.0', '1.1', 'decides which code']] },
};

const savings = { 'as is': (text) => text, 'with a BOM and CRLF': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}` };

describe.each(Object.entries(savings))('an edit of a manifest saved %s', (_, saved) => {
  const root = makeRoot(Object.fromEntries(Object.entries(manifests).map(([name, { text }]) => [name, saved(text)])));
  const rows = (kind) => Object.entries(manifests).flatMap(([name, each]) => each[kind].map((row) => [name, ...row]));
  const edit = (name, from, to, config) =>
    verdictOn(
      { tool: 'Edit', input: { file_path: `{project}/${name}`, old_string: from, new_string: to } },
      { root, config },
    );

  test.each(rows('passes'))('passes in %s, but not unattended: %j to %j', (name, from, to) => {
    expect(edit(name, from, to).reason).toBeUndefined();
    expect(edit(name, from, to, { preset: 'unattended' })).toMatchObject({
      decision: 'deny',
      rule: 'manifests/change',
    });
  });

  test.each(rows('asks'))('asks in %s: %j to %j', (name, from, to, named) => {
    const { decision, rule, reason } = edit(name, from, to);
    expect([decision, rule, reason.split('\n')[1]]).toEqual([
      'ask',
      'manifests/change',
      expect.stringContaining(named),
    ]);
  });
});

describe('a change by a command', () => {
  const root = makeRoot({
    'package.json': manifests['package.json'].text,
    'package.json.bak': manifests['package.json'].text.replace('1.0.0', '0.9.0'),
    'requirements.txt': 'flask\n',
    'wide/package.json': Buffer.from('\ufeff{"dependencies":{"ms":"2"}}', 'utf16le'),
    'ships/package.json': json({ scripts: { postversion: 'git push --force' } }),
  });

  test.each([
    'npm version minor --no-git-tag-version',
    'npm pkg set type=module scripts.test="vitest run"',
    'npm pkg delete scripts.lint',
    'npm set-script lint "biome ci"',
    'pnpm add "@app/ui@workspace:*"',
    'pnpm add --workspace @app/ui',
    'npm install ../core',
    'cp package.json.bak package.json',
    `sed -i '' 's/"version": "[^"]*"/"version": "2.0.0"/' package.json`,
    'echo "# pinned on purpose" >> requirements.txt',
    `mkdir ui && cd ui && cat > package.json <<'END'\n{ "name": "ui", "private": true }\nEND`,
    `printf 'module example.com/tool\\n\\ngo 1.23\\n' | tee tool/go.mod`,
  ])('passes, but not unattended: %s', (command) => {
    expect(verdictOn(command, { root }).reason).toBeUndefined();
    expect(verdictOn(command, { root, config: { preset: 'unattended' } }).rule).toBe('manifests/change');
  });

  test.each([
    ['npm pkg set scripts.postinstall=./setup', 'manifests/change'],
    [`npm pkg set --json scripts='{"install":"./setup"}'`, 'manifests/change'],
    ['npm pkg set "dependencies[ky]=1"', 'manifests/change'],
    ['npm pkg set "$FIELD=1"', 'manifests/change'],
    ['npm set-script prepare husky', 'manifests/change'],
    [`sed -i 's/[0-9]\\.0\\.0/9.0.0/' package.json`, 'manifests/change'],
    [`sed -n -i 's/1.0.0/2.0.0/' package.json`, 'manifests/change'],
    ['echo {} > package.json', 'manifests/change'],
    ['echo {} > wide/package.json', 'manifests/change'],
    ['echo "$EXTRA" >> requirements.txt', 'manifests/change'],
    ['echo "# a" >> requirements.txt; echo boto3 >> requirements.txt', 'manifests/change'],
    ['cd missing; echo {} > package.json', 'manifests/change'],
    ['pnpm add "@app/ui@workspace:*" zod', 'packages/add'],
    ['npm install ./pad.tgz', 'packages/add'],
    ['cd ships && npm version patch', 'git/force-push'],
  ])('is stopped: %s', (command, rule) => expect(verdictOn(command, { root }).rule).toBe(rule));
});
