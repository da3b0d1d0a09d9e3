import type { Fact } from '../../../hooks/model/facts.ts';
import type { Run } from '../../../hooks/model/sql-run.ts';
import { UserError } from '../../../hooks/model/user-error.ts';
import { partOf } from '../../../hooks/model/verdict.ts';
import { type AnalystContext, profileRules } from '../../../hooks/policy/profiles/analyst.ts';
import { stop } from '../../../hooks/report/message.ts';
import type { Connection } from '../connection/connection.ts';

/** What a script does. Throws if the analyst's profile refuses it: no hook need be in front, and none knows the engine. */
export function judgeScript(script: string, connection: Connection, context: AnalystContext): Fact[] {
  const { parts } = context.host;
  const storage = 'tables' in connection ? 'memory' : undefined;
  const run: Run = { engine: connection.engine, inputs: [{ text: script, mode: 'script' }], held: true, storage };
  const facts = parts.sql().describeRun(run, parts) as Fact[];
  const findings = profileRules.flatMap(({ id, decision, check, instead }) =>
    facts.flatMap((fact) => {
      const consequence = check(fact, context);
      return consequence ? [{ rule: id, decision, part: partOf(fact) || script, consequence, instead }] : [];
    }),
  );
  const refusal = stop(findings, facts, context.config)?.reason;
  if (refusal) throw new UserError(refusal);
  return facts;
}
