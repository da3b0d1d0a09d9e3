import type { Assignment, Command as CommandNode, Word } from 'unbash';
import { computed, isKnown } from '../../model/holes.ts';
import { checkLimit } from '../../model/limits.ts';
import { builtins } from './builtins.ts';
import { deeper, doubt, type Frame, isSure, type Outcome } from './frame.ts';
import { runProgram } from './launch.ts';
import { redirected } from './redirects.ts';
import { bind, blurSince } from './trail.ts';
import { assign, setArguments, variableValue } from './variables.ts';
import { runNode, uncertain } from './walk.ts';
import { expandText, expandWord } from './words.ts';

const exportsFile =
  /^export \$\((?:cat|grep -vE? ['"]\^?#['"]) ([\w./-]*\.env[\w.-]*)(?: \| grep -v ['"]\^?#['"])? \| xargs\)$/;

export function runCommand(outer: Frame, node: CommandNode): Outcome {
  const { shell } = outer;
  const frame: Frame = {
    ...outer,
    text: outer.source.slice(node.pos, node.end),
    wholeFolders: outer.wholeFolders ?? new Map(),
  };
  // This idiom shows no more of the file than `source` does.
  const loaded = node.name?.value === 'export' ? exportsFile.exec(frame.text)?.[1] : undefined;
  if (loaded) return runUnaliased(frame, ['source', loaded]);
  const assignments = node.prefix.filter((part) => part.type === 'Assignment');
  const typed = node.name ? [node.name, ...node.args] : [];
  const words = typed.flatMap((arg) => (arg.type === 'Word' ? expandWord(frame, arg) : declared(frame, arg)));
  return redirected(frame, node.redirects, (inner) => {
    if (words.length === 0) {
      for (const assignment of assignments) assign(frame, assignment.name, assignedValue(frame, assignment));
      // `$(<file)` gives the file's text.
      if (inner.stdin !== frame.stdin) return { output: inner.stdin.text };
      return { succeeds: !/\$\(|`/.test(frame.text) || undefined };
    }
    const before = assignments.map(({ name }) => [name, shell.variables.get(name)] as const);
    for (const assignment of assignments) assign(frame, assignment.name, assignedValue(frame, assignment), true);
    const outcome = runWords(inner, words, typed);
    for (const [name, binding] of before.reverse()) bind(shell, name, binding);
    return outcome;
  });
}

function assignedValue(frame: Frame, { name, value, index, append }: Assignment): string | string[] {
  const given =
    value.type === 'Word' ? expandText(frame, value) : value.elements.flatMap((word) => expandWord(frame, word));
  if (index) expandText(frame, index);
  if (index || (value.type === 'ArrayValue' && value.elements.some((word) => word.text[0] === '['))) return computed;
  const before = append || typeof given === 'string' ? variableValue(frame, name) : [];
  if (Array.isArray(given)) {
    checkLimit('words from one expansion', before.length + given.length);
    return [before, given].flat();
  }
  // In bash, a plain assignment to an array sets only its first element.
  return Array.isArray(before) ? computed : append ? before + given : given;
}

/** An argument of `export` or `local`. An array is assigned here, since a word cannot hold one. */
function declared(frame: Frame, assignment: Assignment): string[] {
  const value = assignedValue(frame, assignment);
  if (typeof value === 'string') return [`${assignment.name}=${value}`];
  assign(frame, assignment.name, value);
  return [];
}

/** Runs a function, a built-in or a program. */
function runWords(frame: Frame, words: string[], spans?: readonly (Word | Assignment)[]): Outcome {
  const [name = '', ...args] = words;
  const definition = frame.shell.functions.get(name);
  if (definition === 'unsure') doubt(frame, `Whether ${name} is a function cannot be determined.`);
  else if (definition?.level === frame.level) {
    const { node, source } = definition;
    return callFunction(frame, name, args, (inner) => runNode({ ...inner, source }, node.body));
  }
  return runUnaliased(frame, words, spans);
}

/** Runs a built-in or a program, as `command` does. */
export function runUnaliased(frame: Frame, words: string[], spans?: readonly (Word | Assignment)[]): Outcome {
  const [name = '', ...args] = words;
  return (isKnown(name) && builtins.get(name)?.(frame, args)) || runProgram(frame, words, spans);
}

function callFunction(frame: Frame, name: string, args: string[], run: (frame: Frame) => Outcome): Outcome {
  const { shell } = frame;
  if (frame.following.includes(`${name}()`)) {
    doubt(frame, `${name} calls itself.`);
    return { output: () => computed };
  }
  const [mark, jumps] = [shell.trail.length, shell.jumps];
  const locals = new Map([['@', shell.variables.get('@')]]);
  setArguments(frame, args);
  const outcome = run(deeper(frame, { locals, following: [...frame.following, `${name}()`] }));
  const returns = outcome.ends === 'return' && isSure(frame, jumps, outcome);
  if (returns) shell.jumps = jumps;
  if (shell.jumps !== jumps) blurSince(frame, mark);
  for (const [local, binding] of locals) bind(shell, local, binding);
  if (returns) return { ...outcome, ends: undefined };
  return shell.jumps === jumps ? outcome : uncertain(outcome);
}
