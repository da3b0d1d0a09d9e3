import { existsSync, readdirSync, readFileSync } from 'node:fs';
import * as v from 'valibot';
import { isRecord, parseJson } from '../../hooks/model/json.ts';
import { UserError } from '../../hooks/model/user-error.ts';
import { join } from '../../hooks/paths/paths.ts';
import { readText } from '../../scripts/site/node-files.ts';
import { localReceiptFile, receiptFile, type Site } from '../../scripts/site/site.ts';
import { packageRoot } from '../context.ts';
import { fingerprint } from './text.ts';

export const format = 1;
export const agentName = /^[a-z](?:-?[a-z0-9]){0,63}$/;

const entry = v.object({
  key: v.string(),
  value: v.union([v.string(), v.boolean()]),
  replaced: v.optional(v.boolean()),
});
const merge = v.object({
  added: v.array(entry),
  wasEmpty: v.array(v.string()),
  wasBlank: v.optional(v.string()),
  events: v.optional(v.array(v.string())),
});
const block = v.object({ hash: v.string(), created: v.boolean() });
const agent = v.object({
  hash: v.optional(v.string()),
  description: v.optional(v.string()),
  schema: v.optional(v.string()),
});

// A receipt arrives with a clone, and its keys become the paths of files to delete.
const shared = v.object({
  format: v.literal(format),
  version: v.string(),
  guard: v.record(v.pipe(v.string(), v.regex(/^\w[\w.-]*$/)), v.string()),
  agents: v.record(v.pipe(v.string(), v.regex(agentName)), agent),
  config: v.optional(v.string()),
  guidance: v.optional(block),
  ignore: v.optional(block),
  settings: merge,
});
const local = v.object({ format: v.literal(format), settings: merge });

export type Receipt = v.InferOutput<typeof shared>;
export type LocalReceipt = v.InferOutput<typeof local>;
export type Entry = v.InferOutput<typeof entry>;
export type MergeRecord = v.InferOutput<typeof merge>;
export type BlockRecord = v.InferOutput<typeof block>;
export type AgentRecord = v.InferOutput<typeof agent>;

export const readReceipt = (site: Site): Receipt | undefined => read(receiptFile(site), shared);
export const readLocalReceipt = (site: Site): LocalReceipt | undefined => read(localReceiptFile(site), local);

function read<Value>(file: string, schema: v.GenericSchema<unknown, Value>): Value | undefined {
  if (!existsSync(file)) return undefined;
  const value = parseJson(readText(file), file);
  if (isRecord(value) && Number(value.format) > format) {
    throw new UserError(`${file} was written by a newer hookrail. Use that version.`);
  }
  const result = v.safeParse(schema, value);
  if (!result.success) throw new UserError(`${file} is damaged. Restore it, or delete it and run hookrail init.`);
  return result.output;
}

/** The text of each file of this package's guard, by name. */
export function packagedGuard(): Record<string, string> {
  const folder = join(packageRoot, 'dist/guard');
  if (!existsSync(join(folder, 'guard.cjs'))) {
    throw new UserError(`This copy of hookrail is not built. Run npm install in ${packageRoot}.`);
  }
  const names = readdirSync(folder).sort();
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
}

export function fingerprints(files: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [name, fingerprint(text)]));
}

/** Compares the installed guard with its receipt, or with this package where there is no receipt. */
export function guardDrift(site: Site): { missing: string[]; altered: string[]; stale: boolean } {
  const packaged = fingerprints(packagedGuard());
  const expected = readReceipt(site)?.guard ?? packaged;
  const missing: string[] = [];
  const altered: string[] = [];
  for (const [name, hash] of Object.entries(expected)) {
    const file = join(site.guardDir, name);
    if (!existsSync(file)) missing.push(name);
    else if (fingerprint(readFileSync(file, 'utf8')) !== hash) altered.push(name);
  }
  const stale = Object.keys({ ...expected, ...packaged }).some((name) => expected[name] !== packaged[name]);
  return { missing, altered, stale };
}
