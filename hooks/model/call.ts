import { UserError } from './user-error.ts';

export interface Call {
  tool: string;
  input: Record<string, unknown>;
  cwd: string;
  agent?: string;
  /** The analyst that a frontmatter handler asked for, whatever the agent is called. */
  analyst?: string;
  /** The same, for a read-only agent that is no analyst. */
  readOnly?: string;
  session?: string;
  id?: string;
}

export function optionalText(record: Record<string, unknown>, key: string): string | undefined {
  return record[key] === undefined || record[key] === null ? undefined : requiredText(record, key);
}

export function requiredText(record: Record<string, unknown>, key: string): string {
  const value = record[key];
  if (typeof value !== 'string') throw malformed(key);
  return value;
}

export function malformed(field: string): UserError {
  return new UserError(`The hook's payload has no valid "${field}".`);
}
