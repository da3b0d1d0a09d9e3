import type { Rule } from '../../model/rule.ts';

const add: Rule = {
  id: 'packages/add',
  decision: 'ask',
  summary: 'Adding a dependency',
  check(fact) {
    if (fact.kind !== 'package' || fact.action !== 'add' || fact.remote === 'throwaway') return undefined;
    return `This installs ${fact.names.join(', ')}, whose code will run with your rights.`;
  },
  instead: 'Use what the project already has, or tell the user which package you need.',
  examples: {
    stops: ['npm install left-pad', 'python3 -m pip install httpx', 'cargo add serde'],
    passes: ['npm ci', 'pip install -r requirements.txt', 'pnpm install --frozen-lockfile'],
  },
};

export const packageRules = [add];
