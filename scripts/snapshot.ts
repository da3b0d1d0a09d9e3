import type { Files } from '../hooks/host.ts';
import { resolve } from '../hooks/paths.ts';

/** The file system as a mod has it. */
export interface AsyncFiles {
  stat(path: string): Promise<{ kind: 'file' | 'dir' | 'other'; realPath?: string }>;
  read(path: string): Promise<string>;
  list(path: string): Promise<{ name: string }[]>;
}

type Question = `${keyof AsyncFiles} ${string}`;
type Answer<Verb extends keyof AsyncFiles> = Awaited<ReturnType<AsyncFiles[Verb]>> | undefined;

const mostQuestions = 100;

/**
 * Runs synchronous work over asynchronous files: whatever it asked for is fetched, and it runs again, until one run has
 * had every answer. Only that run counts. Throws if an answer is in doubt, or there are many.
 */
export async function withSnapshot<Result>(files: AsyncFiles, work: (snapshot: Files) => Result): Promise<Result> {
  const answers = new Map<Question, unknown>();
  const open = new Set<Question>();
  const ask = <Verb extends keyof AsyncFiles>(verb: Verb, path: string): Answer<Verb> => {
    if (!answers.has(`${verb} ${path}`)) open.add(`${verb} ${path}`);
    return answers.get(`${verb} ${path}`) as Answer<Verb>;
  };
  const snapshot: Files = {
    kind(path) {
      const kind = ask('stat', path)?.kind;
      return kind === 'dir' ? 'folder' : kind;
    },
    read: (path) => (snapshot.kind(path) === 'file' ? ask('read', path)?.replace(/^\uFEFF/, '') : undefined),
    list: (path) => (snapshot.kind(path) === 'folder' ? ask('list', path) : undefined)?.map(({ name }) => name) ?? [],
    realPath(path) {
      const real = ask('stat', path)?.realPath;
      // Until the answer is in, assume the usual one, which raises no further questions.
      return answers.has(`stat ${path}`) ? real && resolve('/', real) : path;
    },
  };
  while (answers.size <= mostQuestions) {
    try {
      const result = work(snapshot);
      if (open.size === 0) return result;
    } catch (error) {
      if (open.size === 0) throw error;
    }
    if (open.size > mostQuestions) break;
    await Promise.all([...open].map(async (question) => answers.set(question, await answerTo(question, files))));
    open.clear();
  }
  throw new Error('too many files to look at');
}

async function answerTo(question: Question, files: AsyncFiles): Promise<unknown> {
  const path = question.slice('stat '.length);
  if (!question.startsWith('stat')) return question.startsWith('read') ? files.read(path) : files.list(path);
  try {
    const stats = await files.stat(path);
    // Claude Code answers so for a path that its own permission rules hide.
    if (!stats.realPath) throw new Error(`${path} cannot be resolved`);
    return stats;
  } catch (error) {
    if (/ failed: ENOENT$/.test((error as Error).message)) return undefined;
    throw error;
  }
}
