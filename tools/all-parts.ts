import * as glob from '../hooks/glob.ts';
import type { Parts } from '../hooks/parts.ts';
import * as shell from '../hooks/shell/index.ts';
import * as sql from '../hooks/sql/index.ts';
import * as where from '../hooks/sql/where.ts';

/** The whole engine from source, for tests and the benchmark. */
export const allParts: Parts = { shell: () => shell, sql: () => sql, where: () => where, glob: () => glob };
