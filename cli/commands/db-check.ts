import { checkConnection, checkText } from '../db/check.ts';
import { type ConnectionOptions, chooseTarget } from '../db/connection.ts';

export async function run(name: string | undefined, options: ConnectionOptions): Promise<number> {
  const { target, analyst } = chooseTarget(name, options);
  const check = await checkConnection(target, analyst.hideColumns);
  console.log(options.json ? JSON.stringify(check, null, 2) : checkText(check));
  return check.canWrite ? 1 : 0;
}
