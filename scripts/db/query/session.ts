import { holdFor } from '../../../hooks/describe/sql/hold.ts';
import { UserError } from '../../../hooks/model/user-error.ts';
import { excerpt } from '../../../hooks/report/message.ts';
import type { Connection } from '../connection/connection.ts';
import { startClient } from '../login/client-process.ts';
import { loginTo, randomWord } from '../login/login.ts';
import { markReader } from './marks.ts';
import { protocols } from './protocols.ts';
import type { Reader } from './rows.ts';
import { leavesState, type Step, scriptOf } from './steps.ts';

export interface Session {
  connection: Connection;
  /** Relative paths in a DuckDB view start here. */
  root: string;
  timeoutSeconds: number;
  /** The level that the script's own BEGIN asks for. */
  isolation?: string;
  /** The most rows of one result that anyone will look at. */
  limit?: number;
}

/** Takes the output of one step. */
export interface Receiver {
  read: Reader;
  hasEnough(): boolean;
  end(): void;
}

/** Gives no receiver for a step whose output is of no interest. */
type Receive = (step: Step) => Receiver | undefined;

const secondsToConnect = 15;
/** A server's own timeout is given the time to come first. */
const secondsOfGrace = 1;

const timedOut = /^timeout$|statement timeout|max_statement_time exceeded|execution time exceeded/;

/** Runs steps in the held session. Only ending the client cuts a result short, so the steps after it get a new one. */
export async function runSteps(session: Session, steps: Step[], receive: Receive): Promise<void> {
  for (let next = 0; next < steps.length; ) {
    const repeated = steps.slice(0, next).filter(leavesState);
    const rest = steps.slice(next);
    const done = await runClient(session, [...repeated, ...rest], (step) =>
      rest.includes(step) ? receive(step) : undefined,
    );
    next += done - repeated.length;
  }
}

/** Returns how many steps were run. */
async function runClient(session: Session, steps: Step[], receive: Receive): Promise<number> {
  const { connection, root, timeoutSeconds, isolation, limit } = session;
  const { engine, source } = connection;
  const protocol = protocols[engine];
  const word = `Z${randomWord()}`;
  const script = [
    ...protocol.opening(connection, limit),
    ...steps.flatMap((step, index) => [protocol.mark(word + index), protocol.frame(step, limit)]),
  ];
  const login = loginTo(connection, scriptOf(steps));
  const { before, after } = holdFor(engine, { timeoutSeconds, isolation, inMemory: 'tables' in connection });
  // No ROLLBACK ends psql's script. PgBouncer closes a connection that is left inside a transaction, and only that keeps
  // a prepared statement or a function's advisory lock from its next client.
  const args = [...login.args, ...before, ...protocol.flags, ...(engine === 'postgres' ? [] : after)];

  let current = -1;
  let receiver: Receiver | undefined;
  let failure: unknown;
  let timer = allow(secondsToConnect + timeoutSeconds);
  const readOutput = markReader(word, startStep, (text) => receiver?.read(text));
  const client = startClient({ ...login, args }, root, script.join('\n'), (text) => {
    try {
      readOutput(text);
    } catch (error) {
      failure = error;
    }
    if (failure || receiver?.hasEnough()) stop();
  });
  let isStopped = false;

  function stop(): void {
    isStopped = true;
    clearTimeout(timer);
    client.stop();
  }

  function allow(seconds: number): NodeJS.Timeout {
    return setTimeout(() => {
      failure = failed(current < 0 ? `no answer in ${seconds} seconds` : 'timeout');
      stop();
    }, seconds * 1000);
  }

  function startStep(index: number): void {
    receiver?.end();
    current = index;
    receiver = receive(steps[index] as Step);
    clearTimeout(timer);
    timer = allow(timeoutSeconds + ('url' in connection ? secondsOfGrace : 0));
  }

  function failed(cause: string): UserError {
    const step = steps[current];
    if (!step) return new UserError(`Cannot query ${source}: ${cause}`);
    const subject = steps.length > 1 ? `The statement "${excerpt(step.text, 60)}"` : 'The statement';
    if (!timedOut.test(cause)) return new UserError(`${subject} failed: ${cause}`);
    return new UserError(
      `${subject} hit the timeout of ${timeoutSeconds} s and was cancelled. Narrow it, or check its plan with EXPLAIN.`,
    );
  }

  const error = await client.ended.finally(() => clearTimeout(timer));
  if (failure || error) throw failure ?? failed(error ?? '');
  receiver?.end();
  return isStopped ? current + 1 : steps.length;
}
