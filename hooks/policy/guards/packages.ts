import type { Rule } from '../../model/rule.ts';
import { isLocalSpec } from '../manifests/local-specs.ts';

const add: Rule = {
  id: 'packages/add',
  decision: 'ask',
  summary: 'Adding an outside dependency',
  check(fact) {
    if (fact.kind !== 'package' || fact.action !== 'add' || fact.remote === 'throwaway') return undefined;
    const outside = fact.names.filter((name) => !isLocalSpec(name));
    return outside.length > 0
      ? `This installs ${outside.join(', ')}, whose code will run with your rights.`
      : undefined;
  },
  instead: 'Use what the project already has, or tell the user which package you need.',
  examples: {
    stops: ['npm install left-pad', 'python3 -m pip install httpx', 'cargo add serde'],
    passes: ['npm ci', 'pip install -r requirements.txt', 'pnpm add "@app/ui@workspace:*"'],
  },
};

export const packageRules = [add];
