import { tablePage, textPage } from './page.ts';
import { type Plan, protocols } from './protocols.ts';
import { hiding } from './rows.ts';
import type { Receiver, Session } from './session.ts';
import type { Step } from './steps.ts';

export interface Display {
  maxRows: number;
  isHidden(column: string, step: Step): boolean;
  write(text: string): void;
}

/** For a whole call, since Claude Code drops the middle of a longer output. */
const budget = 20_000;
const reservePerResult = 1500;
const smallestPage = 200;

/** Prints the start of each step's result, as soon as the step is done. */
export async function printResults(session: Session, plan: Plan, display: Display): Promise<void> {
  const { maxRows, isHidden, write } = display;
  const printing = plan.steps.filter(({ kind }) => kind !== 'setting');
  let left = budget;

  function receive(step: Step): Receiver | undefined {
    if (step.kind === 'setting') return undefined;
    const later = printing.length - printing.indexOf(step) - 1;
    const share = Math.max(left - later * reservePerResult, left / Math.min(later + 1, 4), smallestPage);
    const page = step.kind === 'text' ? textPage(share) : tablePage(maxRows, share);
    const { reader } = protocols[session.connection.engine];
    return {
      read: 'read' in page ? page.read : reader(hiding(page, (column) => isHidden(column, step))),
      hasEnough: page.hasEnough,
      end() {
        const text = `${left === budget ? '' : '\n'}${page.text()}\n`;
        left -= Buffer.byteLength(text);
        write(text);
      },
    };
  }

  await session.run({ ...plan, limit: maxRows + 1 }, receive);
  if (left === budget) write('(no output)\n');
}
