import { UserError } from '../../hooks/model/user-error.ts';

export const oldestNode = '20.5.0';

/** An older Node would get some way, and then fail on a missing method. */
export function requireNode(): void {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major > 20 || (major === 20 && minor >= 5)) return;
  throw new UserError(
    `${process.execPath} is Node ${process.versions.node}. Put Node ${oldestNode} or later on the PATH.`,
  );
}
