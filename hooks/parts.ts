import type * as glob from './glob.ts';
import type * as shell from './shell/index.ts';
import type * as sql from './sql/index.ts';
import type * as where from './sql/where.ts';

/** The heavy pieces of the engine. The Node guard loads each only when a call needs it. */
export interface Parts {
  shell(): typeof shell;
  sql(): typeof sql;
  where(): typeof where;
  glob(): typeof glob;
}
