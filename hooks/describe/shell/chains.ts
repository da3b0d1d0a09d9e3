import type { AndOr, Pipeline } from 'unbash';
import { once } from './disk.ts';
import type { Frame, Outcome } from './frame.ts';
import { blurSince, isolated, setSetting } from './trail.ts';
import { joinOutputs, runNode, uncertain } from './walk.ts';

export function runPipeline(frame: Frame, node: Pipeline): Outcome {
  const [only] = node.commands;
  if (only && node.commands.length === 1) {
    const outcome = runNode(frame, only);
    const flips = node.prefixes.filter((prefix) => prefix.type === 'Negation').length % 2 === 1;
    return flips && outcome.succeeds !== undefined ? { ...outcome, succeeds: !outcome.succeeds } : outcome;
  }
  let stdin = frame.stdin;
  const { facts } = frame.shell;
  const first = facts.length;
  for (const [index, command] of node.commands.entries()) {
    const run = (): Outcome => runNode({ ...frame, stdin }, command);
    const mark = frame.shell.trail.length;
    // zsh runs the last stage in the current shell; bash does not.
    const isLast = index === node.commands.length - 1;
    const { output } = isLast ? run() : isolated(frame.shell, run);
    if (isLast) blurSince(frame, mark);
    const upstream = facts.length - first < 100 ? facts.slice(first) : undefined;
    stdin = { text: output ? once(output) : () => '', piped: true, upstream };
  }
  return { output: stdin.text };
}

export function runChain(frame: Frame, node: AndOr): Outcome {
  const { shell } = frame;
  const outcomes: Outcome[] = [];
  let mark: number | undefined;
  let pendingFallback: string | undefined;
  let last: Outcome = {};
  const start = frame.shell.settings.cwd;
  for (const [index, command] of node.commands.entries()) {
    const operator = node.operators[index - 1];
    const runs = operator && (last.succeeds === undefined ? undefined : last.succeeds === (operator === '&&'));
    if (runs === false && frame.scripted) continue;
    const isSure = !operator || (runs === true && mark === undefined);
    if (operator === '||' && mark !== undefined) blurSince(frame, mark);
    if (!isSure) mark ??= shell.trail.length;
    const [fallback, cwd] = [frame.shell.settings.fallback, frame.shell.settings.cwd];
    const outcome = runNode(frame, command);
    if (node.operators[index] === '&&' && frame.shell.settings.cwd !== cwd) {
      pendingFallback ??= frame.shell.settings.fallback;
      setSetting(frame, 'fallback', fallback);
      if (frame.shell.settings.unsure === 'missing') setSetting(frame, 'unsure', undefined);
    }
    if (operator === '||' && outcome.ends && index === node.commands.length - 1 && frame.shell.settings.cwd !== start) {
      // `cd folder || exit`: whatever follows runs in the folder.
      setSetting(frame, 'unsure', undefined);
      setSetting(frame, 'fallback', undefined);
      pendingFallback = undefined;
    }
    outcomes.push(isSure ? outcome : uncertain(outcome));
    last = runs === true || !operator ? outcome : {};
  }
  if (mark !== undefined) blurSince(frame, mark);
  if (pendingFallback) setSetting(frame, 'fallback', pendingFallback);
  return { succeeds: last.succeeds, ends: mark === undefined ? last.ends : undefined, output: joinOutputs(outcomes) };
}
