import { checkConnection, checkText } from '../db/check.ts';
import { type ConnectionOptions, chooseConnection } from '../db/connection.ts';

export async function run(analyst: string | undefined, options: ConnectionOptions): Promise<number> {
  const check = await checkConnection(chooseConnection(analyst, options));
  console.log(options.json ? JSON.stringify(check, null, 2) : checkText(check));
  return check.canWrite ? 1 : 0;
}
