import type { Context } from '../../config/schema.ts';
import { isChange, type PackageFact } from '../../model/facts.ts';
import { type FileChange, pathsOf } from '../../model/file-facts.ts';
import { isKnown } from '../../model/holes.ts';
import type { Example, Rule } from '../../model/rule.ts';
import { listPaths, shortPath } from '../../model/wording.ts';
import { dirname, isInside } from '../../paths/paths.ts';
import { isLocalSpec } from '../manifests/local-specs.ts';

const manifest =
  /\/(?:package(?:-lock)?\.json|npm-shrinkwrap\.json|pnpm-(?:lock|workspace)\.yaml|(?:yarn|uv|poetry|pdm|deno)\.lock|bun\.lockb?|pyproject\.toml|pipfile(?:\.lock)?|setup\.(?:py|cfg)|(?:[\w*]+[-_])?(?:requirements|constraints)(?:[-_.*][^/]*)?\.(?:txt|in)|requirements\/[^/]+\.(?:txt|in)|cargo\.(?:toml|lock)|go\.(?:mod|sum|work)|gemfile(?:\.lock)?|[^/]+\.gemspec|composer\.(?:json|lock)|pom\.xml|build\.gradle(?:\.kts)?|mix\.(?:exs|lock)|pubspec\.(?:yaml|lock))$/i;
/** It may be too large to read, and any change to it counts. */
const lockfile = /(?:lockb?|lock\.\w+|shrinkwrap\.json|\.sum)$/i;
const notOurs =
  /\/(?:node_modules|dist|(?:lib)?(?:esm|cjs)|build|out|target|vendor|\.venv|(?:__)?fixtures(?:__)?|testdata|docs)\//;

/** With nobody to review it, a manifest does not change at all. */
const stopsAnyChange = ({ config }: Context): boolean => config.preset === 'unattended';

function byPackageManager({ action, names, fields }: PackageFact, around: Context): string | undefined {
  const consequence = "This changes the project's manifest or lockfile.";
  // Adding an outside package is for `packages/add`.
  if (action === 'add') return stopsAnyChange(around) && names.every(isLocalSpec) ? consequence : undefined;
  if (!fields || stopsAnyChange(around)) return consequence;
  return fields.some(around.host.parts.manifests().isInstallField) ? consequence : undefined;
}

/** What a write changes in what the manifest installs, if that can be told. */
function changesBy(fact: FileChange, path: string, { host }: Context): string[] | undefined {
  const mayMissFolder = !!fact.fallback && !host.kind(dirname(path));
  const isPlaced = isKnown(path) && !fact.remote && !mayMissFolder;
  if (fact.access !== 'write' || !fact.content || !isPlaced || lockfile.test(path)) return undefined;
  const before = host.read(path);
  const after = before === undefined && host.kind(path) ? undefined : fact.content(before);
  return after === undefined ? undefined : host.parts.manifests().installChanges(path, before, after, host.parts);
}

function byFileChange(fact: FileChange, around: Context): string | undefined {
  const { root } = around.place;
  const isOurs = (path: string): boolean => isInside(path, root) && !notOurs.test(path.slice(root.length));
  const path = pathsOf(fact).find((each) => manifest.test(each) && isOurs(each));
  if (!path) return undefined;
  const changes = stopsAnyChange(around) ? undefined : changesBy(fact, path, around);
  if (!changes) return `${shortPath(path, root)} decides which code gets installed and run.`;
  if (changes.length === 0) return undefined;
  return `This changes what ${shortPath(path, root)} installs or runs: ${listPaths(changes, root)}.`;
}

const writing = (content: string): Example => ({
  tool: 'Write',
  input: { file_path: '{project}/ui/package.json', content },
});

const change: Rule<Context> = {
  id: 'manifests/change',
  decision: 'ask',
  summary:
    "Changing a lockfile, or a manifest's outside dependencies, their sources or its install scripts. Under `unattended`, any change to a manifest",
  check(fact, around) {
    if (fact.remote === 'throwaway') return undefined;
    if (fact.kind === 'package') return byPackageManager(fact, around);
    return isChange(fact) && fact.access !== 'mode' ? byFileChange(fact, around) : undefined;
  },
  instead: 'Tell the user which change you need.',
  examples: {
    stops: ['echo boto3 >> requirements.txt', 'npm uninstall zod', writing('{"scripts":{"postinstall":"./setup"}}')],
    passes: ['npm version patch', 'cp package.json dist/package.json', writing('{"scripts":{"test":"vitest"}}')],
  },
};

export const manifestRules = [change];
