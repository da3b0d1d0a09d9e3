import type { Engine } from '../../hooks/model/engines.ts';
import { printable } from '../../hooks/report/redact.ts';
import { engineNames } from '../../scripts/db/connection/connection.ts';
import { checkFile } from './check-file.ts';
import { hiddenColumnRisks } from './check-hidden.ts';
import { checkMysql } from './check-mysql.ts';
import { checkPostgres } from './check-postgres.ts';
import type { Target } from './connection.ts';
import type { Access, Risk } from './risk.ts';

export interface Check extends Access {
  engine: Engine;
  canWrite: boolean;
}

/** The owner of 2,000 tables needs no list of them. */
const shownPerKind = 10;

export async function checkConnection(target: Target, hideColumns?: string[]): Promise<Check> {
  const { risks, ...access } = await accessOf(target);
  return {
    engine: target.engine,
    canWrite: risks.some((risk) => risk.level === 'write'),
    ...access,
    risks: [...risks, ...(await hiddenColumnRisks(target, hideColumns))],
  };
}

function accessOf(target: Target): Promise<Access> {
  if ('path' in target) return checkFile(target);
  return target.engine === 'postgres' ? checkPostgres(target) : checkMysql(target);
}

export function checkText({ engine, login, database, canWrite, risks }: Check): string {
  const subject = `${login} on ${database || 'this server'} (${engineNames[engine]})`;
  const section = (heading: string, level: Risk['level']): string[] => {
    const lines = riskLines(risks.filter((risk) => risk.level === level));
    return lines.length > 0 ? ['', heading, ...lines] : [];
  };
  const lines = [
    canWrite ? `Can write: ${subject} can change data or schema.` : `Read-only: ${subject} holds no right to write.`,
    ...section('Ways to write', 'write'),
    ...section('Warnings', 'warning'),
  ];
  return lines.map(printable).join('\n');
}

function riskLines(risks: Risk[]): string[] {
  return [...new Set(risks.map((risk) => risk.id))].flatMap((id) => {
    const alike = risks.filter((risk) => risk.id === id);
    const lines = alike.slice(0, shownPerKind).flatMap(({ problem, fix }, index, shown) => {
      return [`  ${problem}`, ...(shown[index + 1]?.fix === fix ? [] : [`    Fix: ${fix}`])];
    });
    const hidden = alike.length - shownPerKind;
    return hidden > 0 ? [...lines, `  ...and ${hidden} more like these. --json lists them all.`] : lines;
  });
}
