import type * as shell from '../describe/shell/index.ts';
import type * as sql from '../describe/sql/index.ts';
import type * as where from '../describe/sql/where.ts';
import type * as glob from '../paths/glob.ts';

/** The heavy pieces of the engine. The Node guard loads each only when a call needs it. */
export interface Parts {
  shell(): typeof shell;
  sql(): typeof sql;
  where(): typeof where;
  glob(): typeof glob;
}
