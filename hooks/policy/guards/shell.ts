import type { Rule } from '../../model/rule.ts';

const unparsed: Rule = {
  id: 'shell/unparsed',
  decision: 'ask',
  summary: 'Shell that does not parse, and so cannot be checked',
  check: (fact) => (fact.kind === 'unknown' && fact.unparsed ? fact.reason : undefined),
  instead: 'Fix the syntax, or split it into simpler commands.',
  examples: { stops: ['echo "unclosed', 'echo $(if true)'], passes: ['if true; then echo "closed"; fi'] },
};

export const shellRules = [unparsed];
