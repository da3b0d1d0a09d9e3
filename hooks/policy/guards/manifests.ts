import { isChange } from '../../model/facts.ts';
import { pathsOf } from '../../model/file-facts.ts';
import type { Rule } from '../../model/rule.ts';
import { isInside } from '../../paths/paths.ts';

const manifest =
  /\/(?:package(?:-lock)?\.json|npm-shrinkwrap\.json|pnpm-(?:lock|workspace)\.yaml|(?:yarn|uv|poetry|pdm|deno)\.lock|bun\.lockb?|pyproject\.toml|pipfile(?:\.lock)?|setup\.(?:py|cfg)|(?:[\w*]+[-_])?(?:requirements|constraints)(?:[-_.*][^/]*)?\.(?:txt|in)|requirements\/[^/]+\.(?:txt|in)|cargo\.(?:toml|lock)|go\.(?:mod|sum|work)|gemfile(?:\.lock)?|[^/]+\.gemspec|composer\.(?:json|lock)|pom\.xml|build\.gradle(?:\.kts)?|mix\.(?:exs|lock)|pubspec\.(?:yaml|lock))$/i;
const notOurs =
  /\/(?:node_modules|dist|(?:lib)?(?:esm|cjs)|build|out|target|vendor|\.venv|(?:__)?fixtures(?:__)?|testdata|docs)\//;

const change: Rule = {
  id: 'manifests/change',
  decision: 'ask',
  summary: 'Changing a manifest or lockfile, by any tool',
  check(fact, { place }) {
    if (fact.remote === 'throwaway') return undefined;
    if (fact.kind === 'package' && fact.action === 'change') return "This changes the project's manifest or lockfile.";
    if (!isChange(fact) || fact.access === 'mode') return undefined;
    const path = pathsOf(fact).find(
      (each) => manifest.test(each) && isInside(each, place.root) && !notOurs.test(each.slice(place.root.length)),
    );
    return path && `${path.slice(place.root.length + 1)} decides which code gets installed and run.`;
  },
  instead: 'Tell the user which change you need.',
  examples: {
    stops: [
      'echo boto3 >> requirements.txt',
      'npm uninstall zod',
      { tool: 'Write', input: { file_path: '{project}/package.json', content: '{}' } },
    ],
    passes: ['jq .dependencies package.json', 'cp package.json dist/package.json', 'git add package-lock.json'],
  },
};

export const manifestRules = [change];
