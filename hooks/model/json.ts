import { type ParseError, parse, printParseErrorCode, visit } from 'jsonc-parser';
import { UserError } from './user-error.ts';

/** Reads JSON that people edit, so comments and trailing commas are fine. A repeated key is ambiguous. */
export function parseJson(source: string, file: string): unknown {
  const fail = (offset: number, problem: string): never => {
    throw new UserError(`${file}:${source.slice(0, offset).split('\n').length}: ${problem}.`);
  };
  if (source.includes('\0')) throw new UserError(`${file}: not UTF-8 text. Save it as UTF-8.`);
  const errors: ParseError[] = [];
  const value: unknown = parse(source, errors, { allowTrailingComma: true });
  if (errors[0]) fail(errors[0].offset, `invalid JSON (${printParseErrorCode(errors[0].error)})`);
  const objects: Set<string>[] = [];
  visit(source, {
    onObjectBegin: () => void objects.push(new Set()),
    onObjectEnd: () => void objects.pop(),
    onObjectProperty(key, offset) {
      if (objects.at(-1)?.has(key)) fail(offset, `the key "${key}" appears twice`);
      objects.at(-1)?.add(key);
    },
  });
  return value;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
