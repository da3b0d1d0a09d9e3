import { isUserError, UserError } from './user-error.ts';

const megabytes = 1024 * 1024;

/** The limits in force. A budget lowers some while its work runs. */
export const limits = {
  'payload bytes': 32 * megabytes,
  'command bytes': 2 * megabytes,
  'bytes in an included file': 8 * megabytes,
  'bytes of expanded text': 32 * megabytes,
  'tokens in one SQL statement': 1_200_000,
  'included files': 1000,
  'levels of nesting': 100,
  'words from one expansion': 100_000,
  'commands run': 150_000,
  'seconds of waiting for the payload': 3,
  'seconds of judging': 8,
};

export type Limit = keyof typeof limits;

/** Lower limits and a number of steps, for work that is better given up than done slowly. Each check of a limit is a step. */
export interface Budget {
  limits: Partial<typeof limits>;
  stepsLeft: number;
}

let budget: Budget | undefined;

/** Runs synchronous work on a budget, which later work may go on with. Throws if it is spent, whatever the work catches. */
export function onBudget<Result>(given: Budget, work: () => Result): Result {
  const usual = { ...limits };
  budget = given;
  Object.assign(limits, given.limits);
  try {
    const result = work();
    takeSteps(0);
    return result;
  } finally {
    Object.assign(limits, usual);
    budget = undefined;
  }
}

/** Does nothing unless there is a budget. */
export function takeSteps(count = 1): void {
  if (!budget) return;
  budget.stepsLeft -= count;
  if (budget.stepsLeft < 0) throw new Error('the budget is spent');
}

export function limitError(limit: Limit): UserError {
  // The engine carries on past some limits, to a verdict that the usual ones might not give.
  takeSteps(Number.POSITIVE_INFINITY);
  return new UserError(`This call is over the limit of ${limits[limit].toLocaleString('en')} ${limit}.`, {
    cause: limit,
  });
}

/** The limit that an error reports, if any. */
export function limitIn(error: unknown): Limit | undefined {
  return isUserError(error) ? (error.cause as Limit | undefined) : undefined;
}

export function checkLimit(limit: Limit, amount: number): void {
  takeSteps();
  if (amount > limits[limit]) throw limitError(limit);
}
