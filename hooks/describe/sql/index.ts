import type { Effect } from '../../model/effects.ts';
import type { Engine } from '../../model/engines.ts';
import type { Fact } from '../../model/facts.ts';
import type { Disk, Parts } from '../../model/host.ts';
import type { Run } from '../../model/sql-run.ts';
import { runDotScript } from './clients/dot-script.ts';
import { runMysql } from './clients/mysql.ts';
import { runPsql } from './clients/psql.ts';
import { dialectsFor, tokensOf } from './lexer.ts';
import { generatedText } from './loss.ts';
import { determined, type Session } from './session.ts';
import { runServerText } from './statement.ts';

export { isHarmlessSetting, isPlainEncoding } from './settings.ts';

const clients = { postgres: runPsql, mysql: runMysql, sqlite: runDotScript, duckdb: runDotScript };

/** What a client does with its inputs, under each way that the server could be set to read them. */
export function describeRun({ engine, inputs, variables }: Run, parts: Parts, command?: Disk): Effect[] {
  // An included file may hold a backslash where the inputs do not, but including takes one in psql, and `source` in mysql.
  const sample =
    inputs
      .map((input) => input.text)
      .join('')
      .replace(/source/i, '\\') + String(variables ?? '');
  return dialectsFor(engine, sample).flatMap((dialect, index) => {
    const session: Session = {
      dialect,
      parts,
      command,
      effects: [],
      isAlternative: index > 0,
      temporary: new Set(),
      prepared: new Set(),
      bodyDepth: 0,
      variables: new Map(variables),
      including: [],
    };
    for (const input of inputs) {
      const text = determined(session, input.text);
      if (input.mode === 'server') runServerText(session, text);
      else clients[engine](session, { ...input, text });
    }
    return session.effects;
  });
}

/** SQL that a tool or driver sends as it is. Without an engine, it must be harmless however it is quoted. */
export function describeSql(text: string, engine: Engine | undefined, parts: Parts): Fact[] {
  const factsAs = (each: Engine): Fact[] =>
    describeRun({ engine: each, inputs: [{ text, mode: 'server' }] }, parts) as Fact[];
  if (engine) return factsAs(engine);
  const readings = (['postgres', 'mysql', 'sqlite'] as const).map(factsAs);
  const doubts = (facts: Fact[]): number =>
    facts.filter((fact) => fact.kind !== 'sql' || fact.effect !== 'read' || fact.functions?.length).length;
  const [best = []] = readings.toSorted((left, right) => doubts(left) - doubts(right));
  const count = (facts: Fact[]): number => facts.filter((fact) => fact.kind === 'sql').length;
  const isHidden = (facts: Fact[]): boolean => count(facts) !== count(best) || /\/\*M?!/.test(text);
  return [...best, ...readings.filter(isHidden).flat()];
}

/** The statements that these queries print, for when their output is fed to another client. */
export function printedSql(engine: Engine, effects: Effect[]): string {
  const reads = effects.flatMap((effect) =>
    effect.kind === 'sql' && effect.effect === 'read' ? [effect.statement] : [],
  );
  return reads.map((text) => generatedText(tokensOf(text, { engine, escapingQuotes: '' }))).join(';\n');
}
