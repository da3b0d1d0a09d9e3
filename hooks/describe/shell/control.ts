import type { ArithmeticFor, Case, CompoundList, For, Select, While } from 'unbash';
import { computed, isKnown } from '../../model/holes.ts';
import { followFor, followWhile } from './argument-loops.ts';
import { visitExpression } from './arithmetic.ts';
import { affordable } from './disk.ts';
import { type Frame, type Outcome, spend } from './frame.ts';
import { patternOf } from './parameters.ts';
import { apply, blurSince, setSetting, undoSince } from './trail.ts';
import { assign, variableValue } from './variables.ts';
import { joinOutputs, perhaps, runList, uncertain } from './walk.ts';
import { expandText, expandWord } from './words.ts';

/** Follows each of several branches from the same starting point. */
function runBranches(frame: Frame, branches: (() => Outcome)[]): Outcome {
  const { shell } = frame;
  const start = shell.trail.length;
  const results = branches.map((branch) => {
    const jumps = shell.jumps;
    const outcome = branch();
    const exits = outcome.ends && shell.jumps === jumps;
    const changes = undoSince(shell, start);
    return { outcome, changes: exits ? [] : changes };
  });
  for (const change of results.flatMap(({ changes }) => changes)) apply(shell, change);
  blurSince(frame, start);
  return uncertain({ output: joinOutputs(results.map(({ outcome }) => outcome)) });
}

export function runIf(
  frame: Frame,
  arms: { clause: CompoundList; then: CompoundList }[],
  otherwise?: CompoundList,
): Outcome {
  const [arm, ...rest] = arms;
  if (!arm) return otherwise ? runList(frame, otherwise) : {};
  const fallback = frame.shell.settings.fallback;
  const clause = runList(frame, arm.clause);
  const yes = (): Outcome => {
    if (frame.shell.settings.unsure !== 'branch') setSetting(frame, 'fallback', fallback);
    return runList(frame, arm.then);
  };
  const no = (): Outcome => runIf(frame, rest, otherwise);
  const isDecided = frame.scripted && clause.succeeds !== undefined;
  const outcome = isDecided ? (clause.succeeds ? yes : no)() : runBranches(frame, [yes, no]);
  return { ...outcome, output: joinOutputs([clause, outcome]) };
}

export function runCase(frame: Frame, node: Case): Outcome {
  const subject = expandText(frame, node.word);
  const fallsThrough = node.items.some((item) => item.terminator && item.terminator !== ';;');
  const possible: CompoundList[] = [];
  for (const { pattern, body } of node.items) {
    const patterns = pattern.map((word) => patternOf(frame, word));
    const isDecided = frame.scripted && !fallsThrough && isKnown(subject) && patterns.every(Boolean);
    const matches = isDecided ? patterns.some((each) => each?.test(subject)) : undefined;
    if (matches && possible.length === 0) return runList(frame, body);
    if (matches !== false) possible.push(body);
    if (matches) break;
  }
  const branches = possible.map((body) => (): Outcome => runList(frame, body));
  return fallsThrough
    ? { output: joinOutputs(branches.map((branch) => perhaps(frame, branch))) }
    : runBranches(frame, branches);
}

/** Runs a body once for each item, forgetting what a `break` or `continue` may have skipped. */
function runEach(frame: Frame, items: string[], run: (item: string) => Outcome): Outcome {
  const { shell } = frame;
  const [start, jumps] = [shell.trail.length, shell.jumps];
  const outcomes = items.map((item) => {
    const mark = shell.trail.length;
    const outcome = run(item);
    // An unknown item may stand for many.
    if (!isKnown(item) && blurSince(frame, mark)) perhaps(frame, () => run(item));
    if (shell.jumps === jumps && isKnown(item)) return outcome;
    blurSince(frame, mark);
    return uncertain(outcome);
  });
  if (shell.jumps !== jumps) blurSince(frame, start);
  return { output: joinOutputs(outcomes) };
}

export function runFor(outer: Frame, node: For | Select): Outcome {
  const frame = { ...outer, wholeFolders: new Map(outer.wholeFolders) };
  const listed = node.wordlist?.flatMap((word) => expandWord(frame, word)) ?? [variableValue(frame, '@')].flat();
  const followed = node.type === 'For' && followFor(frame, node, listed);
  if (followed) return followed;
  return runEach(frame, node.type === 'Select' ? [computed] : listed, (item) => {
    spend(frame.shell, 'commands run');
    assign(frame, node.name.value, item);
    return runList(frame, node.body);
  });
}

const mostLinesFollowed = 200;

export function runWhile(frame: Frame, node: While | ArithmeticFor): Outcome {
  const followed = node.type === 'While' && followWhile(frame, node);
  if (followed) return followed;
  const first = node.type === 'While' ? node.clause.commands[0]?.command : undefined;
  const reads = first?.type === 'Command' && first.name?.value === 'read' && first.redirects.length === 0;
  const lines = reads && !frame.stdin.used ? affordable(frame.stdin.text).split('\n').filter(Boolean) : [];
  const items = lines.length > 0 && lines.length <= mostLinesFollowed ? lines : [computed];
  const rest = reads ? { text: () => computed } : frame.stdin;
  return perhaps(frame, () =>
    runEach(frame, items, (line) => {
      if (node.type === 'While') runList(reads ? { ...frame, stdin: { text: () => `${line}\n` } } : frame, node.clause);
      else for (const step of [node.initialize, node.test, node.update]) if (step) visitExpression(frame, step);
      return runList({ ...frame, stdin: rest }, node.body);
    }),
  );
}
