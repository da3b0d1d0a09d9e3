import { type ConnectionOptions, chooseTarget } from '../db/connection.ts';
import { readSchema } from '../db/schema.ts';
import { schemaMarkdown } from '../db/schema-markdown.ts';

export async function run(analyst: string | undefined, options: ConnectionOptions): Promise<number> {
  const schema = await readSchema(chooseTarget(analyst, options).target);
  process.stdout.write(options.json ? `${JSON.stringify(schema)}\n` : schemaMarkdown(schema));
  return 0;
}
