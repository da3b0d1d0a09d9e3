import * as glob from './glob.ts';
import type { Parts } from './parts.ts';
import * as shell from './shell/index.ts';
import * as sql from './sql/index.ts';
import * as where from './sql/where.ts';

/** For hosts that stay running, where loading everything once costs nothing. */
export const allParts: Parts = { shell: () => shell, sql: () => sql, where: () => where, glob: () => glob };
