import type { Context } from '../config/schema.ts';
import type { Call } from '../model/call.ts';
import type { Fact } from '../model/facts.ts';
import type { Linter } from '../model/host.ts';
import { isRecord } from '../model/json.ts';
import type { Finding } from '../model/verdict.ts';
import { matchesPath } from './path-patterns.ts';

const shownLines = 12;

/** Runs each configured linter on the file as it would be after an Edit or Write. */
export function lintFindings(call: Call, facts: Fact[], around: Context): Finding[] {
  const [fact] = facts;
  if (fact?.kind !== 'file' || !['Edit', 'MultiEdit', 'Write'].includes(call.tool)) return [];
  const linters = around.config.lint?.filter((linter) => matchesPath(fact.path, linter.path, around)) ?? [];
  if (linters.length === 0) return [];
  const before = around.host.read(fact.path);
  const after = contentAfter(call, before);
  if (after === undefined) return [];
  return linters.flatMap((linter) => {
    const problem = lintProblem(linter, fact.path, before, after, around);
    return problem ? { ...problem, part: fact.source ?? fact.path } : [];
  });
}

function lintProblem(
  linter: Linter,
  path: string,
  before: string | undefined,
  after: string,
  { host }: Context,
): Omit<Finding, 'part'> | undefined {
  const result = host.lint(linter, path, after);
  if (result.outcome === 'clean') return undefined;
  if (result.outcome === 'broken') {
    const instead = 'The edit could not be checked. Tell the user that the linter needs fixing.';
    return { rule: 'lint/cannot-run', decision: 'deny', consequence: result.output, instead };
  }
  const lines = linesOf(result.output);
  const earlier = before === undefined ? undefined : host.lint(linter, path, before);
  const known = earlier?.outcome === 'problems' ? linesOf(earlier.output) : undefined;
  if (known && lines.length <= known.length) return undefined;
  // Line numbers shift with an edit, so old problems are recognised without their digits, and listed last.
  const old = new Set(known?.map((line) => line.replace(/\d+/g, '')));
  const isOld = (line: string): number => Number(old.has(line.replace(/\d+/g, '')));
  const shown = lines.toSorted((left, right) => isOld(left) - isOld(right)).slice(0, shownLines);
  if (lines.length > shownLines) shown.push(`… and ${lines.length - shownLines} more lines`);
  const consequence = shown.length > 0 ? shown : `${linter.run.join(' ')} failed without a message.`;
  return {
    rule: 'lint/problems',
    decision: 'deny',
    consequence,
    instead: 'Fix these in your edit, then send it again.',
  };
}

function linesOf(output: string): string[] {
  return output.split(/\r?\n/).filter((line) => line.trim());
}

/** Undefined if the edit does not apply, which Claude Code reports itself. */
function contentAfter({ tool, input }: Call, before: string | undefined): string | undefined {
  if (tool === 'Write') return String(input.content ?? '');
  const edits: unknown[] = Array.isArray(input.edits) ? input.edits : [input];
  // Claude Code matches an edit against LF line ends, and writes the file's own back.
  let text = (before ?? '').replaceAll('\r\n', '\n');
  for (const edit of edits.filter(isRecord)) {
    const [from = '', to = ''] = [edit.old_string, edit.new_string].map((part) =>
      String(part ?? '').replaceAll('\r\n', '\n'),
    );
    if (!text.includes(from)) return undefined;
    text = edit.replace_all && from ? text.replaceAll(from, () => to) : text.replace(from, () => to);
  }
  return before?.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text;
}
