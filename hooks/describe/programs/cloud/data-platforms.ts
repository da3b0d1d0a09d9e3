import { destroys, dropsDatabase } from '../actions.ts';
import { sqlFrom } from '../databases/others.ts';
import { tool } from '../tool.ts';

const wrangler = tool('wrangler', {
  'delete|d1 delete|r2 bucket delete|kv namespace delete|kv:namespace delete': destroys,
  'd1 execute': (command) => {
    const args = command.read({ text: '--command=', file: '--file=' });
    return sqlFrom(command, 'sqlite', args.values('text'), args.values('file'));
  },
});

const turso = tool('turso', {
  '* destroy': dropsDatabase,
  'db shell': (command) => sqlFrom(command, 'sqlite', command.read({}).operands.slice(1), []),
});

export const dataPlatforms = [wrangler, turso];
