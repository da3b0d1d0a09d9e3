import type { Parts } from '../../hooks/model/host.ts';
import type { HookEvent } from '../claude/events.ts';
import type * as mask from '../mask/answers.ts';
import type * as saves from '../saves/index.ts';
import type { Site } from '../site/site.ts';
import type * as configChange from './config-change.ts';
import type * as linter from './linter.ts';

export interface NodeParts extends Parts {
  linter(): typeof linter;
  mask(): typeof mask;
  saves(): typeof saves;
  configChange(): typeof configChange;
  /** It is cli/install/local-part.ts, which `init` shares. */
  localPart(): { setUp(site: Site): void };
}

/** What the entry point gives the hook. */
export interface Launch {
  guardDir: string;
  args: string[];
  parts: NodeParts;
  /** Runs synchronous work, and throws a UserError if it takes too long. */
  within<Result>(seconds: number, work: () => Result): Result;
}

/** One firing of a hook event. */
export interface Occasion extends Launch {
  event: HookEvent;
  payload: Record<string, unknown>;
  site: Site;
  /** False if another of our handlers is doing this for the same firing. */
  isFirstTo(task: string): boolean;
}
