import { isRecord } from '../../../hooks/model/json.ts';
import { UserError } from '../../../hooks/model/user-error.ts';
import { nodeFiles } from '../../site/node-files.ts';
import type { LoadPart } from '../../site/parts.ts';
import type * as yaml from './yaml.ts';

/** The top-level keys of a file, or none if it is missing. Every value stays text, so a password such as 007 does. */
export function readYaml(file: string, load: LoadPart, prepare = (text: string) => text): Record<string, unknown> {
  const text = nodeFiles.read(file);
  if (!text) return {};
  try {
    const options = { schema: 'failsafe', merge: true, logLevel: 'error' } as const;
    const document = load<typeof yaml>('yaml').parse(prepare(text), options);
    return isRecord(document) ? document : {};
  } catch (error) {
    // The library's message quotes the line, which may hold a password.
    const line = (error as { linePos?: { line: number }[] }).linePos?.[0]?.line;
    throw line ? new UserError(`${file}:${line}: invalid YAML.`) : error;
  }
}
