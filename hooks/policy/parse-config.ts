import * as v from 'valibot';
import { wholeGuard } from '../config/levels.ts';
import { type Config, schemaFor } from '../config/schema.ts';
import { parseJson } from '../model/json.ts';
import { UserError } from '../model/user-error.ts';
import { guardRules } from './guards/index.ts';

const ruleIds = guardRules.map((rule) => rule.id);

export const configSchema = schemaFor([...ruleIds, ...new Set(ruleIds.map(wholeGuard))]);

export function parseConfig(source: string, file: string): Config {
  const value = parseJson(source, file);
  const result = v.safeParse(configSchema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const key = v.getDotPath(issue) ?? 'the top level';
  if (issue.expected === 'never') throw new UserError(`${file}: unknown key "${key}".`);
  if (issue.received === 'undefined') throw new UserError(`${file}: "${key}" is missing.`);
  throw new UserError(`${file}: ${key}: ${issue.message}.`);
}
