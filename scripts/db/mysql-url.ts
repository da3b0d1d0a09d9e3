import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { messageOf, UserError } from '../../hooks/model/user-error.ts';
import { urlInVariable } from './database-url.ts';
import { withMysqlClient } from './mysql-login.ts';

/** The mysql client takes no URL. This runs it, logged in as the URL in a variable says. */
async function main([variable = '', ...args]: string[]): Promise<number> {
  if (!/^[A-Za-z_]\w*$/.test(variable)) {
    throw new UserError('Usage: mysql-url.cjs VAR [mysql arguments]. VAR is the name of a variable, without the $.');
  }
  return withMysqlClient(urlInVariable(variable), variable, async (client) => {
    const child = spawn(client.program, [...client.args, ...args], { stdio: 'inherit', env: client.env });
    // Outliving the client is what lets the option file be removed.
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal));
    const [code] = (await once(child, 'exit')) as [number | null];
    return code ?? 1;
  });
}

main(process.argv.slice(2)).then(
  (code) => {
    process.exitCode = code;
  },
  (error: unknown) => {
    console.error(`hookrail: ${messageOf(error)}`);
    process.exitCode = 2;
  },
);
