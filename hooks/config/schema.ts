import * as v from 'valibot';
import { parseJson } from '../model/json.ts';
import { UserError } from '../model/user-error.ts';
import { guardRules } from '../policy/guards/index.ts';
import { wholeGuard } from './levels.ts';

export const presets = ['standard', 'unattended'] as const;
export const engines = ['postgres', 'mysql', 'sqlite', 'duckdb'] as const;

const text = v.pipe(v.string(), v.minLength(1, 'must not be empty'));
const ruleIds = guardRules.map((rule) => rule.id);
const ruleId = v.picklist(
  [...ruleIds, ...new Set(ruleIds.map(wholeGuard))],
  (issue) => `${issue.received} is not a rule id`,
);

const analyst = v.strictObject({
  engine: v.optional(v.picklist(engines)),
  urlEnv: v.optional(v.pipe(v.string(), v.regex(/^[A-Za-z_]\w*$/, 'must be the name of a variable, not its value'))),
  file: v.optional(text),
  allowFunctions: v.optional(v.array(v.pipe(v.string(), v.regex(/^[^*]+\*?$/, 'must be a name, or a prefix and *')))),
  exportDir: v.optional(text),
  approveReads: v.optional(v.boolean()),
});

const custom = v.pipe(
  v.strictObject({
    id: text,
    command: v.optional(text),
    path: v.optional(text),
    decision: v.picklist(['deny', 'ask', 'defer', 'allow', 'context', 'rewrite']),
    reason: v.optional(text),
    to: v.optional(text),
  }),
  v.check((rule) => (rule.command === undefined) !== (rule.path === undefined), 'needs either "command" or "path"'),
  v.check(
    (rule) => (rule.decision === 'rewrite' ? !!rule.to && !!rule.command : !rule.to),
    '"rewrite" needs "command" and "to", and only "rewrite" takes "to"',
  ),
  v.check((rule) => rule.decision !== 'context' || !!rule.reason, '"context" needs a "reason": the text to add'),
);

const exception = v.pipe(
  v.strictObject({ rule: ruleId, path: v.optional(text), command: v.optional(text) }),
  v.check((entry) => !!(entry.path ?? entry.command), 'needs "path" or "command"'),
);

export const configSchema = v.strictObject({
  $schema: v.optional(v.string()),
  version: v.literal(1, 'must be 1'),
  preset: v.optional(v.picklist(presets)),
  onAsk: v.optional(v.picklist(['ask', 'deny', 'defer'])),
  rules: v.optional(v.record(ruleId, v.picklist(['off', 'ask', 'deny']))),
  except: v.optional(v.array(exception)),
  protect: v.optional(
    v.array(v.strictObject({ path: text, access: v.picklist(['no-access', 'read-only', 'no-delete']) })),
  ),
  custom: v.optional(v.array(custom)),
  lint: v.optional(
    v.array(
      v.strictObject({
        path: text,
        run: v.pipe(v.array(text), v.minLength(1, 'must name a program')),
        timeoutSeconds: v.optional(v.pipe(v.number(), v.minValue(1), v.maxValue(20))),
      }),
    ),
  ),
  analysts: v.optional(v.record(text, analyst)),
});

export type Config = v.InferOutput<typeof configSchema>;
export type Analyst = v.InferOutput<typeof analyst>;
export type CustomRule = v.InferOutput<typeof custom>;
export type Linter = NonNullable<Config['lint']>[number];
export type Preset = (typeof presets)[number];
export type Engine = (typeof engines)[number];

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
