import type { Files } from '../../hooks/model/host.ts';
import { type Budget, checkLimit, onBudget, takeSteps } from '../../hooks/model/limits.ts';
import { resolve } from '../../hooks/paths/paths.ts';
import { bytesPerStep } from './budget.ts';

/** The file system as a mod has it. */
export interface AsyncFiles {
  stat(path: string): Promise<{ kind: 'file' | 'dir' | 'other'; realPath?: string; size?: number }>;
  read(path: string): Promise<string>;
  list(path: string): Promise<{ name: string }[]>;
}

type Question = `${keyof AsyncFiles} ${string}`;
type Answer<Verb extends keyof AsyncFiles> = Awaited<ReturnType<AsyncFiles[Verb]>> | undefined;

const mostQuestions = 100;
const mostRounds = 12;
const mostGuesses = 2000;

/** The last answer to each question, as the first guess at the next. */
const guesses = new Map<Question, unknown>();

/**
 * Runs synchronous work over asynchronous files. It runs on guesses, all that it asked is then fetched at once, and it
 * runs again if a guess was wrong. A result counts only if fresh answers bear out all that it saw.
 * Throws if an answer is in doubt, if there are many, or if the rounds together spend the budget.
 */
export async function withFileView<Result>(
  files: AsyncFiles,
  budget: Budget,
  work: (view: Files) => Result,
): Promise<Result> {
  const answers = new Map<Question, unknown>();
  if (guesses.size > mostGuesses) guesses.clear();
  for (let round = 0; round < mostRounds; round++) {
    const open = new Set<Question>();
    const checks: (() => boolean)[] = [];
    const view = viewOf(answers, open);
    const checked =
      <Value>(look: (path: string) => Value) =>
      (path: string): Value => {
        const value = look(path);
        checks.push(() => JSON.stringify(look(path)) === JSON.stringify(value));
        return value;
      };
    const { kind, read, list, realPath } = view;
    const watched = { kind: checked(kind), read: checked(read), list: checked(list), realPath: checked(realPath) };
    const outcome = settled(() => onBudget(budget, () => work(watched)));
    if (budget.stepsLeft < 0 || answers.size + open.size > mostQuestions) {
      // A stale guess must not spend the next call's budget too.
      for (const question of open) guesses.delete(question);
      throw new Error('too much work');
    }
    await Promise.all([...open].map(async (question) => answers.set(question, await answerTo(question, files))));
    for (const question of open) guesses.set(question, answers.get(question));
    open.clear();
    if (checks.every((check) => check()) && open.size === 0) return outcome();
  }
  throw new Error('too many rounds');
}

/** Holds back what the work returns or throws. */
function settled<Result>(work: () => Result): () => Result {
  try {
    const result = work();
    return () => result;
  } catch (error) {
    return () => {
      throw error;
    };
  }
}

/** Answers from `answers`, or else guesses and adds the question to `open`. */
function viewOf(answers: Map<Question, unknown>, open: Set<Question>): Files {
  const ask = <Verb extends keyof AsyncFiles>(verb: Verb, path: string): Answer<Verb> => {
    takeSteps();
    const question: Question = `${verb} ${path}`;
    if (!answers.has(question)) open.add(question);
    return (answers.has(question) ? answers : guesses).get(question) as Answer<Verb>;
  };
  const contents = <Verb extends 'read' | 'list'>(verb: Verb, kind: 'file' | 'dir', path: string): Answer<Verb> => {
    const stats = ask('stat', path);
    if (stats?.kind !== kind) return undefined;
    checkLimit('bytes in an included file', stats.size ?? 0);
    takeSteps((stats.size ?? 0) / bytesPerStep);
    return ask(verb, path);
  };
  return {
    kind(path) {
      const kind = ask('stat', path)?.kind;
      return kind === 'dir' ? 'folder' : kind;
    },
    read: (path) => contents('read', 'file', path)?.replace(/^\uFEFF/, ''),
    list: (path) => contents('list', 'dir', path)?.map(({ name }) => name) ?? [],
    realPath(path) {
      const real = ask('stat', path)?.realPath;
      // With nothing to go on, guess the usual, which raises no further questions.
      return answers.has(`stat ${path}`) || guesses.has(`stat ${path}`) ? real && resolve('/', real) : path;
    },
  };
}

async function answerTo(question: Question, files: AsyncFiles): Promise<unknown> {
  const path = question.slice('stat '.length);
  try {
    if (!question.startsWith('stat')) return await (question.startsWith('read') ? files.read(path) : files.list(path));
    const stats = await files.stat(path);
    // Claude Code answers so for a path that its own permission rules hide.
    if (!stats.realPath) throw new Error(`${path} cannot be resolved`);
    return stats;
  } catch (error) {
    if (question.startsWith('stat') && / failed: ENOENT$/.test((error as Error).message)) return undefined;
    // A stale guess must not raise the same doubt on the next call.
    guesses.delete(`stat ${path}`);
    throw error;
  }
}
