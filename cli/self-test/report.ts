import { printable, redact } from '../../hooks/report/redact.ts';
import type { Diagnosis } from './diagnosis.ts';
import { type Finding, isProblem } from './finding.ts';
import type { Outcome } from './simulate.ts';

const count = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`;

/** The diagnosis for a terminal: the result, what was proved, then each finding with its fix. */
export function report({ ok, scope, root, findings, probes, live, lastFired }: Diagnosis): string {
  const shorten = (text: string): string => redact(text).replaceAll(`${root}/`, '');
  const describe = ({ level, id, message, fix }: Finding): string[] => [
    '',
    `${level} ${id}: ${shorten(message)}`,
    `  Fix: ${shorten(fix)}`,
  ];
  const result = ok
    ? `Self-test passed: the ${scope} install guards ${root}.`
    : `Self-test failed: ${count(findings.filter(isProblem).length, 'problem')} in ${root}.`;
  const proof = [
    ...tally(
      'Guards',
      probes.filter((probe) => !probe.origin && !isAnalyst(probe)),
    ),
    ...tally(
      'Agents',
      probes.filter((probe) => !probe.origin && isAnalyst(probe)),
    ),
    ...tally(
      'Your cases',
      probes.filter((probe) => probe.origin),
    ),
    ...(live.length > 0 ? [['Live', live.map(({ start, ok }) => `${start} ${ok ? 'ok' : 'FAILED'}`).join(', ')]] : []),
    ...(scope ? [['Last fired', lastFired ?? 'never: the audit log has no call yet']] : []),
  ].map(([label = '', text]) => `  ${label.padEnd(10)}  ${text}`);
  return [result, ...proof, ...findings.flatMap(describe)].map(printable).join('\n');
}

const isAnalyst = ({ agent, handler }: Outcome): boolean => agent !== undefined || handler.endsWith('.md');

function tally(label: string, probes: Outcome[]): string[][] {
  const right = probes.filter(({ ok }) => ok).length;
  return probes.length > 0
    ? [[label, `${right} of ${count(probes.length, 'simulated call')} answered as expected`]]
    : [];
}
