import { type ChildProcess, spawn } from 'node:child_process';
import { rmSync } from 'node:fs';
import { printable, redact } from '../../../hooks/report/redact.ts';
import type { Login } from './login.ts';

export interface ClientProcess {
  /** Gives it all its input. */
  send(sql: string, onOutput: (text: string) => void): void;
  /** Cancels the running statement, on the server too, and ends the client. No output follows. */
  stop(): void;
  /** Settles once the client is gone, with its error in one line if it failed by itself. */
  ended: Promise<string | undefined>;
}

const isWindows = process.platform === 'win32';
const longestError = 600;

/** Each client cancels its statement on SIGINT. One that is between two statements may need a second. */
const interruptions = 5;
const secondsBetween = 0.2;

/** Starts a client. However this process ends, the client does not outlive it. */
export function startClient(login: Login, cwd: string): ClientProcess {
  // In a process group of its own, it is not killed along with us before it can cancel.
  const client = spawn(login.program, login.args, { cwd, env: { ...process.env, ...login.env }, detached: !isWindows });
  const watchdog = watchOver(client);
  let errors = '';
  let stopping: NodeJS.Timeout | undefined;
  client.stderr.setEncoding('utf8').on('data', (text: string) => {
    errors = (errors + text).slice(-64_000);
  });
  // A client that fails does not read the rest.
  client.stdin.on('error', () => {});
  const ended = new Promise<string | undefined>((resolve, reject) => {
    client.on('error', reject).on('close', (code, signal) => {
      clearInterval(stopping);
      watchdog?.kill('SIGKILL');
      if (login.scratch) rmSync(login.scratch, { recursive: true, force: true });
      resolve(code === 0 || stopping ? undefined : errorIn(errors) || `the client ended with ${signal ?? code}`);
    });
  });
  function send(sql: string, onOutput: (text: string) => void): void {
    client.stdout.setEncoding('utf8').on('data', (text: string) => stopping || onOutput(text));
    client.stdin.end(`${login.opening?.(sql) ?? ''}\n${sql}\n`);
  }
  function stop(): void {
    if (stopping || client.stdout.closed) return;
    let sent = 1;
    stopping = setInterval(() => client.kill(sent++ < interruptions ? 'SIGINT' : 'SIGKILL'), secondsBetween * 1000);
    client.kill('SIGINT');
    client.stdin.end();
  }
  return { send, stop, ended };
}

/** A shell that waits for our end of its input to close, which even SIGKILL does. Windows ends our children itself. */
function watchOver({ pid }: ChildProcess): ChildProcess | undefined {
  if (isWindows || !pid) return undefined;
  const interrupt = `kill -INT ${pid} || exit; sleep ${secondsBetween}; `;
  const script = `read -r _; ${interrupt.repeat(interruptions)}kill -KILL ${pid}`;
  return spawn('/bin/sh', ['-c', script], { stdio: ['pipe', 'ignore', 'ignore'], detached: true }).on(
    'error',
    () => {},
  );
}

/** Notices and echoed statements come before the error. Line numbers count our own statements too, so they go. */
function errorIn(output: string): string {
  const start = output.search(/^(?:psql:\S* (?:ERROR|FATAL|error)|ERROR \d|[\w ]*[Ee]rror(?: near line \d+)?:)/m);
  const text = output
    .slice(Math.max(start, 0))
    .replace(/^(?:psql:\S* )?(?:ERROR|error):/, '')
    .replace(/ (?:at|near) line \d+(?=:)|^ *\^.*|.*error here -+\^$/gm, '')
    .replace(/ \(using password: \w+\)/, '')
    // SQLite repeats the statement, and DuckDB lists every setting of its CSV reader.
    .replace(/^(Parse error.*\n) {2}/, '$1in: ')
    .replace(/^(?:Possible (?:Solution|fixes)|The search space).*?(?:^ *(file = [^\n]*).*|$(?!\n))/ms, '$1')
    .replace('detect the CSV parsing dialect', 'read it. Its line ends may be mixed, or a quote left open.')
    .replace(/^LINE \d+:/gm, 'in:');
  const line = redact(text).replace(/\s+/g, ' ').trim();
  return printable(line.length > longestError ? `${line.slice(0, longestError)}…` : line);
}
