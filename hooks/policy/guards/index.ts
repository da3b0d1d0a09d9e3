import type { Context } from '../../config/schema.ts';
import type { Rule } from '../../model/rule.ts';
import { fileRules } from './files.ts';
import { gitRules } from './git.ts';
import { infraRules } from './infra.ts';
import { manifestRules } from './manifests.ts';
import { packageRules } from './packages.ts';
import { saveRules } from './saves.ts';
import { secretRules } from './secrets.ts';
import { selfRules } from './self.ts';
import { shellRules } from './shell.ts';
import { sqlRules } from './sql.ts';

/** Among equally strict findings, the first in this order is reported. */
export const guardRules: Rule<Context>[] = [
  ...secretRules,
  ...gitRules,
  ...sqlRules,
  ...fileRules,
  ...packageRules,
  ...manifestRules,
  ...infraRules,
  ...selfRules,
  ...shellRules,
  ...saveRules,
];
