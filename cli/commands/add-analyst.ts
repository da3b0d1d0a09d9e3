import { existsSync } from 'node:fs';
import { canonicalName, defaultAnalyst } from '../../hooks/config/analysts.ts';
import type { Analyst } from '../../hooks/config/schema.ts';
import type { Engine } from '../../hooks/model/engines.ts';
import { UserError } from '../../hooks/model/user-error.ts';
import { resolve } from '../../hooks/paths/paths.ts';
import { workingFolder } from '../context.ts';
import { isOurAgent } from '../install/agent.ts';
import { ask, confirm, isInteractive } from '../install/ask.ts';
import { carryOut } from '../install/carry-out.ts';
import { editConfig } from '../install/config-edit.ts';
import {
  type Connection,
  completeConnection,
  connectionEdits,
  engineChoices,
  impliedEngine,
  storedPath,
} from '../install/connection.ts';
import { findDatabases } from '../install/detect.ts';
import { agentFile, type ChangeOptions, installedLayout, type Layout } from '../install/layout.ts';
import { planInstall } from '../install/plan.ts';
import { agentName } from '../install/receipt.ts';
import { say } from '../install/report.ts';
import { readExact } from '../install/text.ts';

interface Options extends ChangeOptions, Pick<Analyst, 'engine' | 'urlEnv' | 'file'> {
  description?: string;
  schema?: boolean;
}

const builtInAgents = ['main', 'claude', 'general-purpose', 'explore', 'plan', 'fork', 'statusline-setup'];

function checkName(layout: Layout, analysts: string[], name: string): true | string {
  if (!agentName.test(name) || name in Object.prototype)
    return 'A name is lower-case letters, digits and hyphens, such as sales-db.';
  if (builtInAgents.includes(name)) return `Claude Code uses the name ${name} itself. Choose another.`;
  const twin = analysts.find((other) => other !== name && canonicalName(other) === canonicalName(name));
  if (twin) return `Claude Code cannot tell ${name} from ${twin}. Choose another name.`;
  const existing = readExact(agentFile(layout, name));
  const isFree = existing === undefined || isOurAgent(existing) || name === defaultAnalyst;
  return isFree || `${agentFile(layout, name)} is another agent. Choose another name.`;
}

async function chooseConnection(layout: Layout, options: Options, current: Analyst = {}): Promise<Connection> {
  const clues = findDatabases(layout.root);
  const mayAsk = isInteractive(options);
  const file = options.file && storedPath(layout, workingFolder(options.cwd), options.file);
  const flags = { engine: options.engine, urlEnv: options.urlEnv, file };
  const given = Object.values(flags).some((value) => value !== undefined) ? flags : current;
  const engine =
    impliedEngine(given, clues) ??
    (mayAsk
      ? await ask<Engine>({ type: 'select', message: 'Database', choices: engineChoices(clues) })
      : clues.find((clue) => !(given.urlEnv && clue.file))?.engine);
  if (!engine) throw new UserError('Cannot tell which database to use. Add --engine, with --url-env or --file.');
  const connection = await completeConnection({ ...given, engine }, clues, mayAsk);
  return connection.file ? { engine, file: storedPath(layout, layout.root, connection.file) } : connection;
}

function nextSteps(layout: Layout, name: string, { engine, urlEnv, file }: Connection): string {
  const ready = `${name} is ready. Restart Claude Code, then ask it to use ${name}.`;
  if (file) return existsSync(resolve(layout.root, file)) ? ready : `${ready}\n${file} does not exist yet.`;
  return [
    ready,
    `Set ${urlEnv} to a login that can only read:`,
    `  hookrail db role --engine ${engine} --database NAME   prints the SQL for one`,
    `  hookrail db check ${name}   tells whether it could write`,
  ].join('\n');
}

export async function run(givenName: string | undefined, options: Options): Promise<number> {
  const layout = installedLayout(options);
  const mayAsk = isInteractive(options);
  const { analysts = {} } = editConfig(layout.configFile, []).config;
  const validate = (name: string): true | string => checkName(layout, [defaultAnalyst, ...Object.keys(analysts)], name);
  const connection = await chooseConnection(layout, options, analysts[givenName ?? '']);
  const initial = `${connection.engine}-reader`;
  const name =
    givenName ?? (mayAsk ? await ask<string>({ type: 'text', message: 'Name', initial, validate }) : initial);
  const problem = validate(name);
  if (problem !== true) throw new UserError(problem);
  const old = analysts[name];
  if (!givenName && old && (old.urlEnv !== connection.urlEnv || old.file !== connection.file)) {
    throw new UserError(
      `${name} already has another connection. Run hookrail add analyst NAME, with a new name or that one.`,
    );
  }

  const wantsSchema = options.schema ?? (mayAsk && (await confirm('Connect now and save a schema summary?', false)));
  const schema = wantsSchema
    ? await (await import('../db/schema.ts')).schemaSummary(connection, layout.root)
    : undefined;
  const analyst = { name, description: options.description?.trim() || undefined, schema };
  await carryOut(layout, planInstall(layout, { edits: connectionEdits(name, connection), analyst }), options);
  if (!options.dryRun) say(nextSteps(layout, name, connection));
  return 0;
}
