import type { Engine } from '../../hooks/model/engines.ts';
import { printable } from '../../hooks/report/redact.ts';
import { checkFile } from './check-file.ts';
import { checkMysql } from './check-mysql.ts';
import { checkPostgres } from './check-postgres.ts';
import { type Connection, engineNames } from './connection.ts';

/** A `write` can change data or schema. A `warning` is a lesser risk. */
export interface Risk {
  level: 'write' | 'warning';
  id: string;
  problem: string;
  fix: string;
}

export interface Access {
  login: string;
  database: string;
  risks: Risk[];
}

export interface Check extends Access {
  engine: Engine;
  canWrite: boolean;
}

const checkers = { postgres: checkPostgres, mysql: checkMysql, sqlite: checkFile, duckdb: checkFile };

/** The owner of 2,000 tables needs no list of them. */
const shownPerKind = 10;

export async function checkConnection(connection: Connection): Promise<Check> {
  const access = await checkers[connection.engine](connection);
  return { engine: connection.engine, canWrite: access.risks.some((risk) => risk.level === 'write'), ...access };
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
