import { type Effect, script } from '../../../model/effects.ts';
import { hole } from '../../../model/holes.ts';
import type { Command } from '../../../model/host.ts';
import { checkLimit } from '../../../model/limits.ts';
import { absolute } from '../../../paths/locate.ts';
import { readArgs, splitAssignments } from '../args.ts';
import { partlyKnown } from '../program.ts';

/** Shell text for a value that only make can work out. */
const computed = '$(make-function)';

interface Recipes {
  variables: Map<string, string>;
  targets: Map<string, { needs: string[]; lines: string[] }>;
}

/** Reads the rules and plain variables of a Makefile or justfile. Both sides of a conditional are kept. */
function readRecipes(command: Command, folder: string, path: string, recipes: Recipes, seen: Set<string>): void {
  const file = absolute(folder, path);
  if (seen.has(file) || !(command.kind(file) || command.isWritten(file))) return;
  seen.add(file);
  const indent = command.name === 'just' ? /^\s+\S/ : /^\t/;
  let current: string[][] = [];
  for (const line of command
    .contents(file)()
    .replace(/\\\r?\n\t?/g, ' ')
    .split(/\r?\n/)) {
    const [, name, operator, value = ''] = /^(?:export |override )?([\w.-]+)\s*([:?+!]*)=\s*([^#]*)/.exec(line) ?? [];
    const [, names, needs = '', inline] = /^@?([^\s:#=][^:#=]*)::?(?!=)([^#;]*)(?:;(.*))?/.exec(line) ?? [];
    const included = /^-?include\s+([^$#]*)$/.exec(line)?.[1];
    if (indent.test(line)) for (const lines of current) lines.push(line.trim().replace(/^[@+-]+/, ''));
    else if (name) {
      const before = recipes.variables.get(name);
      if (operator !== '?' || before === undefined)
        recipes.variables.set(
          name,
          operator === '!' ? `$(shell ${value})` : `${operator === '+' ? `${before ?? ''} ` : ''}${value.trim()}`,
        );
    } else if (included)
      for (const each of included.trim().split(/\s+/)) readRecipes(command, folder, each, recipes, seen);
    else if (names) {
      current = names
        .trim()
        .split(/\s+/)
        .slice(0, command.name === 'just' ? 1 : undefined)
        .map((target) => {
          const rule = recipes.targets.get(target) ?? { needs: [], lines: [] };
          recipes.targets.set(target, rule);
          rule.needs.push(needs);
          if (inline) rule.lines.push(inline);
          return rule.lines;
        });
    }
  }
}

function expand(text: string, variables: Map<string, string>, depth = 0): string {
  const expanded = text.replace(
    /\$(?:\$|[({]([\w.-]+)[)}]|\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)|(.))/g,
    (whole, name = whole[1] === '(' ? undefined : whole[1]) => {
      if (whole === '$$') return '$';
      const value = variables.get(name);
      if (value !== undefined) return depth < 8 ? expand(value, variables, depth + 1) : computed;
      if (/^\$\(shell [\w ./-]+\)$/.test(whole)) return whole.replace('shell ', '');
      return /^\w{2,}$/.test(name ?? '') ? `\${${name}}` : computed;
    },
  );
  checkLimit('command bytes', expanded.length);
  return expanded;
}

export const make = partlyKnown('make gmake just', (command) => {
  const args = readArgs(command.args, {
    folder: '-C= --directory=',
    file: '-f= --file= --makefile= --justfile=',
    dry: '-n -q -v --dry-run --just-print --recon --question --version --list --show= --summary',
    value: '-I= -o= -W=',
  });
  if (args.has('dry')) return [];
  const isJust = command.name === 'just';
  const folder = args.values('folder').reduce(absolute, command.cwd);
  const names = isJust ? ['justfile', 'Justfile', '.justfile'] : ['GNUmakefile', 'makefile', 'Makefile'];
  const path =
    args.value('file') ??
    names.find((name) => command.kind(`${folder}/${name}`) || command.isWritten(`${folder}/${name}`)) ??
    '';
  const recipes: Recipes = {
    variables: new Map([
      ['MAKE', 'make'],
      ['RM', 'rm -f'],
      ['CURDIR', folder],
      ['PWD', folder],
      ['HOME', command.place.home],
    ]),
    targets: new Map(),
  };
  if (path) readRecipes(command, folder, path, recipes, new Set());
  const goals = args.operands.filter(
    (operand) => splitAssignments([operand]).env.length === 0 && !/^\d+$/.test(operand),
  );
  for (const pair of args.operands.filter((operand) => operand.includes('=')))
    recipes.variables.set(pair.replace(/=.*/s, ''), pair.replace(/^[^=]*=/, ''));
  const first =
    recipes.variables.get('.DEFAULT_GOAL') ?? [...recipes.targets.keys()].find((name) => !/^\.|%/.test(name));
  // A set that grows while it is read visits each prerequisite once.
  const wanted = new Set(goals.length > 0 ? goals : [first ?? '']);
  const effects: Effect[] = [];
  for (const target of wanted) {
    const { needs = [], lines = [] } = recipes.targets.get(target) ?? {};
    recipes.variables.set('@', target);
    for (const need of expand(needs.join(' '), recipes.variables).split(/\s+/)) wanted.add(need);
    const texts = lines.map((line) =>
      isJust ? line.replace(/\{\{.*?\}\}/g, hole('computed')) : expand(line, recipes.variables),
    );
    effects.unshift(
      ...texts.map((text) => script(text, { cwd: folder, origin: `${absolute(folder, path)}#${target}` })),
    );
  }
  return effects;
});
