import * as shell from '../hooks/describe/shell/index.ts';
import * as sql from '../hooks/describe/sql/index.ts';
import * as where from '../hooks/describe/sql/where.ts';
import type { Parts } from '../hooks/model/host.ts';
import * as glob from '../hooks/paths/glob.ts';

/** The whole engine from source, for tests and the benchmark. */
export const allParts: Parts = { shell: () => shell, sql: () => sql, where: () => where, glob: () => glob };
