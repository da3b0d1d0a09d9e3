import { hookrailCommand } from '../../hooks/model/own-command.ts';
import { UserError } from '../../hooks/model/user-error.ts';
import { counted, shortPath } from '../../hooks/model/wording.ts';
import { realPathOf } from '../../hooks/paths/locate.ts';
import { ancestors, basename, dirname, isInside, resolve } from '../../hooks/paths/paths.ts';
import { printable } from '../../hooks/report/redact.ts';
import type { Keeping } from '../../scripts/saves/prune.ts';
import { keepingOf } from '../../scripts/saves/setting.ts';
import { allSaves, readSave, type Save } from '../../scripts/saves/store.ts';
import { nodeFiles } from '../../scripts/site/node-files.ts';
import { realSite } from '../../scripts/site/site.ts';
import { cancel, confirm } from '../confirm.ts';
import { findSite, workingFolder } from '../context.ts';
import { startOf } from '../log/since.ts';
import { type Choice, firstVersions } from '../undo/choose.ts';
import { planFor, type Step } from '../undo/plan.ts';
import { restore } from '../undo/restore.ts';
import { committedLine, json, lackingLine, planLines, saveList } from '../undo/views.ts';

interface Options {
  cwd: string;
  since?: string;
  yes?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

export async function run(operands: string[], options: Options): Promise<number> {
  const cwd = workingFolder(options.cwd);
  const site = realSite(findSite(cwd), nodeFiles);
  // The config plays no part, so that undo works when that is what was lost.
  const keeping = keepingOf(site, { version: 1 });
  const { store } = keeping;
  const { root } = site;
  const undo = printable(`${hookrailCommand(site)} undo`);
  if (operands.length === 0 && options.since === undefined) return list(allSaves(store), root, undo, options);
  const paths = operands.slice(options.since === undefined ? 1 : 0).map((path) => resolve(cwd, path));
  const spellings = spellingsOf(paths);
  // Named paths are looked for in every project's saves. Of a project further up, only what lies here is restored.
  const start = options.since === undefined ? undefined : startOf(options.since);
  const saves = start
    ? allSaves(store).filter((save) => new Date(save.time) >= start && (spellings || isInside(root, save.root)))
    : [saveNamed(store, operands[0] ?? '')];
  const choice = firstVersions(store, saves, (save) => spellings ?? (start && save.root !== root ? [root] : undefined));
  const lacking = lackingLine(saves, spellings, root);
  if (lacking) console.error(lacking);
  checkFound(choice, paths, options.since);
  const command = ['hookrail undo', ...(options.since ? ['--since', options.since] : []), ...operands].join(' ');
  const displaced = choice.displaced.map(({ entry, save }): Step => {
    return { action: 'skip', path: entry.path, why: `an earlier save has something else there; it is in ${save.id}` };
  });
  return carryOut(planFor(store, choice.versions), displaced, { keeping, root, command, undo }, options);
}

function list(saves: Save[], root: string, undo: string, options: Options): number {
  const own = saves.filter((save) => isInside(root, save.root));
  // A worktree or a submodule in this project has saves of its own.
  const others = [...new Set(saves.map((save) => save.root))]
    .filter((each) => !isInside(root, each) && (own.length === 0 || isInside(each, root)))
    .map((each) => printable(`There are saves for ${each}.`));
  const heading =
    own.length > 0
      ? `${saveList(own)}\n\nTo see what a save would restore: ${undo} ID --dry-run`
      : printable(`Nothing is saved for ${root}.`);
  console.log(
    options.json ? json(own.map(({ pages: _, limits: __, ...save }) => save)) : [heading, ...others].join('\n'),
  );
  return 0;
}

function saveNamed(store: string, id: string): Save {
  const save = /^[\da-f]+$/.test(id) ? readSave(store, id) : undefined;
  if (save) return save;
  throw new UserError(
    `There is no save ${printable(id)}. With no argument, undo lists them. With --since 8h PATH, it restores a path.`,
  );
}

/** A save has a path with its folders' symlinks followed, as they were then. */
function spellingsOf(paths: string[]): string[] | undefined {
  const followed = (path: string): string[] => [
    path,
    realPathOf(path, nodeFiles),
    resolve(realPathOf(dirname(path), nodeFiles), `./${basename(path)}`),
  ];
  return paths.length > 0 ? paths.flatMap(followed) : undefined;
}

function checkFound({ versions }: Choice, paths: string[], since: string | undefined): void {
  const held = new Set(paths.length > 0 ? versions.flatMap(({ entry }) => ancestors(entry.path)) : []);
  const absent = paths.find((path) => !spellingsOf([path])?.some((spelling) => held.has(spelling)));
  if (absent === undefined) return;
  const where = since ? `No save since ${since} holds` : 'That save does not hold';
  throw new UserError(printable(`${where} ${absent}. If it was committed, git has it.`));
}

async function carryOut(
  steps: Step[],
  displaced: Step[],
  { keeping, root, command, undo }: { keeping: Keeping; root: string; command: string; undo: string },
  options: Options,
): Promise<number> {
  const plan = [...steps, ...displaced];
  const say = (text: string): unknown => options.json || console.log(text);
  say(
    plan.length > 0
      ? `${printable(`In ${root}:`)}\n${planLines(plan, root)}\n`
      : 'Nothing to restore: no file differs from a save.',
  );
  if (options.dryRun && plan.length > 0) say('Dry run: nothing was written.');
  const writes = !options.dryRun && steps.length > 0;
  if (writes && !options.yes && !(await confirm('Restore these?'))) cancel();
  const { save, failures } = writes ? restore(steps, keeping, { kind: 'undo', root, command }) : { failures: [] };
  const failed = new Set(failures.map(({ path }) => path));
  const restored = steps.filter((step) => 'entry' in step && step.entry.kind !== 'folder' && !failed.has(step.path));
  if (writes) say(`Restored ${counted(restored.length, 'file')}.${save ? ` To take that back: ${undo} ${save}` : ''}`);
  const committed = options.json ? undefined : committedLine(root, steps);
  if (committed) say(committed);
  for (const { path, why } of failures)
    console.error(printable(`hookrail: ${shortPath(path, root)} was not restored: ${why}.`));
  if (options.json) console.log(json({ plan, restored: writes ? restored.length : 0, save: save ?? null, failures }));
  return failures.length > 0 ? 1 : 0;
}
