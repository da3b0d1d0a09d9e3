import { type RoleRequest, roleScript } from '../db/role.ts';

export function run(options: RoleRequest & { json?: boolean }): number {
  const result = roleScript(options);
  process.stdout.write(options.json ? `${JSON.stringify(result, null, 2)}\n` : result.script);
  return 0;
}
