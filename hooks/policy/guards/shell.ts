import type { Rule } from '../../model/rule.ts';

const unparsed: Rule = {
  id: 'shell/unparsed',
  decision: 'deny',
  summary: 'Shell that does not parse, and so cannot be checked',
  check: (fact) => (fact.kind === 'unknown' && fact.unparsed ? fact.reason : undefined),
  instead: 'Fix the syntax as bash reads it, quoting any ( ) in a path, or split it into simpler commands.',
  examples: { stops: ['echo "unclosed', 'echo $(if true)'], passes: ['if true; then echo "closed"; fi'] },
};

export const shellRules = [unparsed];
