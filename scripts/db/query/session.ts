import { toMilliseconds } from '../../../hooks/describe/sql/hold.ts';
import { UserError } from '../../../hooks/model/user-error.ts';
import { excerpt } from '../../../hooks/report/message.ts';
import type { Connection } from '../connection/connection.ts';
import { type ClientProcess, startClient } from '../login/client-process.ts';
import { loginTo, randomWord } from '../login/login.ts';
import { markReader } from './marks.ts';
import { type Plan, protocols } from './protocols.ts';
import type { Reader } from './rows.ts';
import { leavesState, type Step } from './steps.ts';

export interface Settings {
  connection: Connection;
  /** Relative paths in a DuckDB view start here. */
  root: string;
  timeoutSeconds: number;
}

/** Takes the output of one step. */
export interface Receiver {
  read: Reader;
  hasEnough(): boolean;
  end(): void;
}

/** Gives no receiver for a step whose output is of no interest. */
type Receive = (step: Step) => Receiver | undefined;

export interface Session {
  connection: Connection;
  run(plan: Plan, receive: Receive): Promise<void>;
}

const secondsToConnect = 15;
/** A server's own timeout is given the time to come first. */
const secondsOfGrace = 1;
/** One chunk of output can hold many pages of rows, and only the first is needed. */
const sliceLength = 4096;

const timedOut = /^timeout$|statement timeout|max_statement_time exceeded|execution time exceeded/;

/** Lends `use` a held session. Its first client starts at once, and connects while `use` is still judging the SQL. */
export async function withSession(settings: Settings, use: (session: Session) => Promise<void>): Promise<void> {
  let waiting: ClientProcess | undefined = startHeld(settings);

  // Only ending the client cuts a result short, so the steps after it get a new one.
  async function run(plan: Plan, receive: Receive): Promise<void> {
    for (let next = 0; next < plan.steps.length; ) {
      const client = waiting ?? startHeld(settings);
      waiting = undefined;
      const repeated = plan.steps.slice(0, next).filter(leavesState);
      const steps = [...repeated, ...plan.steps.slice(next)];
      const receiveNew: Receive = (step) => (repeated.includes(step) ? undefined : receive(step));
      next += (await runOn(client, settings, { ...plan, steps }, receiveNew)) - repeated.length;
    }
  }

  try {
    await use({ connection: settings.connection, run });
  } finally {
    waiting?.stop();
    await waiting?.ended;
  }
}

function startHeld({ connection, root, timeoutSeconds }: Settings): ClientProcess {
  const login = loginTo(connection);
  const args = [...login.args, ...protocols[connection.engine].flags(toMilliseconds(timeoutSeconds))];
  return startClient({ ...login, args }, root);
}

/** Returns how many steps were run. */
async function runOn(client: ClientProcess, settings: Settings, plan: Plan, receive: Receive): Promise<number> {
  const { connection, timeoutSeconds } = settings;
  const { steps } = plan;
  const protocol = protocols[connection.engine];
  const word = `Z${randomWord()}`;
  let current = -1;
  let receiver: Receiver | undefined;
  let failure: unknown;
  let isStopped = false;
  let timer = allow(secondsToConnect + timeoutSeconds);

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
    if (!step) return new UserError(`Cannot query ${connection.source}: ${cause}`);
    const subject = steps.length > 1 ? `The statement "${excerpt(step.text, 60)}"` : 'The statement';
    if (!timedOut.test(cause)) return new UserError(`${subject} failed: ${cause}`);
    return new UserError(
      `${subject} hit the timeout of ${timeoutSeconds} s and was cancelled. Narrow it, or check its plan with EXPLAIN.`,
    );
  }

  const read = markReader(word, startStep, (text) => receiver?.read(text));
  const marked = steps.flatMap((step, index) => [protocol.mark(word + index), protocol.frame(step, plan.limit)]);
  client.send([...protocol.opening(connection, plan), ...marked].join('\n'), (text) => {
    try {
      for (let start = 0; start < text.length && !receiver?.hasEnough(); start += sliceLength) {
        read(text.slice(start, start + sliceLength));
      }
    } catch (error) {
      failure = error;
    }
    if (failure || receiver?.hasEnough()) stop();
  });
  const error = await client.ended.finally(() => clearTimeout(timer));
  if (failure || error) throw failure ?? failed(error ?? '');
  receiver?.end();
  return isStopped ? current + 1 : steps.length;
}
