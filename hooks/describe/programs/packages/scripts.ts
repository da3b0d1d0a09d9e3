import { type Effect, script } from '../../../model/effects.ts';
import type { Command } from '../../../model/host.ts';
import { isRecord } from '../../../model/json.ts';
import { quoteWord } from '../../../model/quote.ts';
import { absolute } from '../../../paths/locate.ts';
import { ancestors, basename } from '../../../paths/paths.ts';

function readManifest(command: Command, path: string): Record<string, unknown> {
  const text = command.contents(path)();
  try {
    return Object(JSON.parse(text));
  } catch {
    // The package manager cannot read it either, and runs nothing.
    return {};
  }
}

/** The scripts of the nearest manifest at or above a folder. */
export function scriptsIn(
  command: Command,
  start: string,
  manifest: string,
  key = 'scripts',
): { folder: string; scripts: Record<string, unknown> } {
  const folder = ancestors(start).find(
    (each) => command.kind(`${each}/${manifest}`) === 'file' || command.isWritten(`${each}/${manifest}`),
  );
  const scripts = folder && readManifest(command, `${folder}/${manifest}`)[key];
  return { folder: folder ?? start, scripts: isRecord(scripts) ? scripts : {} };
}

export function runScript(command: Command, start: string, name: string, args: string[]): Effect[] {
  const { folder, scripts } = scriptsIn(command, start, 'package.json');
  if (typeof scripts[name] !== 'string') return [];
  return [`pre${name}`, name, `post${name}`].flatMap((each) => {
    const text = scripts[each];
    if (typeof text !== 'string') return [];
    return script([text, ...(each === name ? args.map(quoteWord) : [])].join(' '), {
      cwd: folder,
      origin: `${folder}/package.json#${each}`,
    });
  });
}

/** The members of a workspace in the usual folders: the one with this path or name, or all of them. */
export function workspaceFolders(command: Command, base: string, wanted?: string): string[] {
  const isPackage = (folder: string): boolean => command.kind(`${folder}/package.json`) === 'file';
  if (wanted && isPackage(absolute(base, wanted))) return [absolute(base, wanted)];
  const members = ['apps', 'packages', 'services', 'libs']
    .flatMap((parent) => command.list(`${base}/${parent}`).map((name) => `${base}/${parent}/${name}`))
    .filter(isPackage);
  const name = wanted?.replaceAll('...', '');
  const isWanted = (folder: string): boolean =>
    [folder, String(readManifest(command, `${folder}/package.json`).name)].some(
      (each) => basename(each) === basename(name ?? ''),
    );
  return name && !name.includes('*') ? members.filter(isWanted) : members;
}

export function runDenoTask(command: Command, name: string): Effect[] {
  const { folder, scripts } = scriptsIn(command, command.cwd, 'deno.json', 'tasks');
  const task = scripts[name];
  const text = isRecord(task) ? task.command : task;
  if (typeof text !== 'string') return runScript(command, command.cwd, name, command.args);
  return [script(text, { cwd: folder, origin: `${folder}/deno.json#${name}` })];
}
