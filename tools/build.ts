import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { toJsonSchema } from '@valibot/to-json-schema';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import writeFileAtomic from 'write-file-atomic';
import { configSchema } from '../hooks/policy/parse-config.ts';

const written = new Set<string>();

/** A running session may be using the plugin from this folder, so no file is ever missing or half written. */
function write(path: string, contents: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileAtomic.sync(path, contents, { mode: contents.startsWith('#!') ? 0o755 : 0o644 });
  written.add(resolve(path));
}

/** jsonc-parser builds tables for its formatter on load. Marked so, they leave the bundles that never format. */
const withoutFormatterTables: Plugin = {
  name: 'without-formatter-tables',
  setup: (builder) =>
    builder.onResolve({ filter: /\/string-intern$/ }, ({ resolveDir, path }) => ({
      path: join(resolveDir, `${path}.js`),
      sideEffects: false,
    })),
};

/** Returns the folders of the packages that went into the bundles. */
async function bundle(options: BuildOptions): Promise<string[]> {
  const { outputFiles, metafile } = await build({
    bundle: true,
    minify: true,
    target: 'node20',
    platform: 'node',
    mainFields: ['module', 'main'],
    legalComments: 'none',
    plugins: [withoutFormatterTables],
    ...options,
    write: false,
    metafile: true,
  });
  for (const { path, text } of outputFiles) write(path, text);
  return Object.keys(metafile.inputs).flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input)?.[0] ?? []);
}

function notices(packages: string[]): string {
  const sections = [...new Set(['.', ...packages.sort()])].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const texts = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice)/i.test(file));
    return [
      `${name} ${version} (${license})`,
      ...texts.map((file) => readFileSync(join(folder, file), 'utf8').replaceAll('\r', '').trim()),
    ].join('\n\n');
  });
  return `${sections.join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}

const [guard, mod, cli] = await Promise.all([
  bundle({
    entryPoints: {
      guard: 'scripts/guard.ts',
      hook: 'scripts/node/hook.ts',
      linter: 'scripts/node/linter.ts',
      'config-change': 'scripts/node/config-change.ts',
      query: 'scripts/query.ts',
      'query-command': 'scripts/db/command.ts',
      yaml: 'scripts/db/connection/yaml.ts',
      mask: 'scripts/mask/node.ts',
      saves: 'scripts/saves/index.ts',
      shell: 'hooks/describe/shell/index.ts',
      'programs-services': 'hooks/describe/programs/families/services.ts',
      'programs-vendors': 'hooks/describe/programs/families/vendors.ts',
      'programs-rare': 'hooks/describe/programs/families/rare.ts',
      sql: 'scripts/db/sql-part.ts',
      where: 'hooks/describe/sql/where.ts',
      manifests: 'hooks/policy/manifests/index.ts',
      glob: 'hooks/paths/glob.ts',
    },
    outdir: 'dist/guard',
    outExtension: { '.js': '.cjs' },
    format: 'cjs',
  }),
  bundle({
    entryPoints: ['scripts/mod.ts'],
    outfile: 'dist/mod.mjs',
    format: 'esm',
    platform: 'neutral',
  }),
  bundle({
    entryPoints: { cli: 'cli/main.ts' },
    outdir: 'dist',
    outExtension: { '.js': '.mjs' },
    format: 'esm',
    splitting: true,
    chunkNames: 'cli-[hash]',
    // Bundled CommonJS packages expect these two.
    banner: {
      js: "#!/usr/bin/env node\nimport{createRequire}from'node:module';const require=createRequire(import.meta.url),__filename=import.meta.url;",
    },
  }),
]);
write(
  'dist/guard/hookrail.schema.json',
  `${JSON.stringify(toJsonSchema(configSchema, { errorMode: 'ignore' }), null, 2)}\n`,
);
write('dist/guard/THIRD-PARTY-NOTICES.txt', notices(guard));
write('dist/THIRD-PARTY-NOTICES.txt', notices([...guard, ...mod, ...cli]));
for (const entry of readdirSync('dist', { recursive: true, withFileTypes: true })) {
  const path = resolve(entry.parentPath, entry.name);
  if (entry.isFile() && !written.has(path)) rmSync(path);
}
