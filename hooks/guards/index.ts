import type { Rule } from '../rule.ts';

export const guardRules: Rule[] = [];
