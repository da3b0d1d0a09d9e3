import { type Effect, exec, script } from '../../../model/effects.ts';
import { inspect, unknown } from '../../../model/facts.ts';
import type { Command, Program } from '../../../model/host.ts';
import { quoteWord } from '../../../model/quote.ts';
import { absolute } from '../../../paths/locate.ts';
import { readArgs, tailsOf } from '../args.ts';
import { settled } from '../program.ts';
import { describeInspection } from './inspection.ts';
import { describeVerb } from './verbs.ts';

const options = {
  folder: '-C=',
  setting: '-c=',
  gitDir: '--git-dir=',
  workTree: '--work-tree=',
  other: '--namespace= --config-env= --attr-source= --exec-path=? -p --paginate --bare',
  inert: '-P --no-pager --no-optional-locks --literal-pathspecs --no-replace-objects --no-advice --version',
};

/** These change how output looks, or switch a program off. */
const harmlessSetting =
  /^(?:(?:color|column|advice|status|blame|grep)\.[\w.]+|core\.(?:quotepath|abbrev|whitespace)|log\.(?:date|decorate)|diff\.(?:rename\w+|algorithm|context|noprefix|colormoved))=[\w ,:-]*$|^(?:core\.pager|pager\.\w+)=(?:cat|false)?$|^(?:core\.fsmonitor|log\.showsignature)=false$/i;

/** What an alias from `-c` runs. `others` are the remaining options. */
function runAlias(text: string, others: string[], args: string[]): Effect {
  const line = text[0] === '!' ? text.slice(1) : ['git', ...others.map(quoteWord), text].join(' ');
  return script(`${line} "$@"`, { args: ['git', ...args] });
}

function describe(command: Command): Effect[] {
  const args = readArgs(command.args, options, { stopAtOperand: true });
  const [verb, ...rest] = args.operands;
  const isSteered = args.flags.some(({ name, value }) =>
    name === 'setting' ? !harmlessSetting.test(value) : name !== 'inert' && name !== 'folder',
  );
  const own = [
    settled(command.args.slice(0, command.args.length - args.operands.length)),
    ...(isSteered ? [unknown('These git options can make it run another program.')] : args.unknown),
  ];
  const alias = args.flags.findLast(({ name, value }) => name === 'setting' && value.startsWith(`alias.${verb}=`));
  const without = (isLeftOut: (flag: (typeof args.flags)[number]) => boolean): string[] =>
    args.flags.flatMap((flag) => (isLeftOut(flag) ? [] : [flag.spelling, ...(flag.value ? [flag.value] : [])]));
  if (args.has('folder')) {
    const cwd = args.values('folder').reduce(absolute, command.cwd);
    const words = ['git', ...without(({ name }) => name === 'folder'), ...args.operands];
    return [inspect('local'), ...own, ...exec(words, { cwd })];
  }
  if (verb === undefined) return [inspect('local'), ...own];
  if (alias) {
    const text = alias.value.slice(alias.value.indexOf('=') + 1);
    return [
      ...own,
      settled(rest),
      runAlias(
        text,
        without((flag) => flag === alias),
        rest,
      ),
    ];
  }
  // Git itself hands its options to a subcommand as these variables.
  const passed = new Map([
    ['GIT_CONFIG_PARAMETERS', args.values('setting').join('\n')],
    ['GIT_DIR', args.value('gitDir')],
    ['GIT_WORK_TREE', args.value('workTree')],
  ]);
  const variable = (name: string): string | undefined => passed.get(name) ?? command.variable(name);
  const tails = args.unknown.length > 0 ? tailsOf(command.args, options) : [args.operands];
  const verbs = tails.map((tail) => ({ ...command, args: tail, variable }));
  return [...own, ...verbs.flatMap((each) => describeInspection(each) ?? describeVerb(each))];
}

export const git: Program = { names: 'git', describe };
