/** A failure the user can fix. Its message names the cause and is shown without a stack. */
export class UserError extends Error {
  override name = 'UserError';
}

/** By name, because each lazily loaded part of the guard bundles its own copy of the class. */
export function isUserError(error: unknown): error is UserError {
  return error instanceof Error && error.name === 'UserError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
