import { type Effect, files, outputs, prints } from '../../../model/effects.ts';
import { type Fact, unknown } from '../../../model/facts.ts';
import { derivedFrom, found, startsWithHole } from '../../../model/holes.ts';
import { readArgs, type Syntax } from '../args.ts';
import { type Command, fullyKnown, inputOf, notARead, type Program } from '../program.ts';

/** A filter that only drops or reorders lines leaves paths from `find` what they were. */
function selection(command: Command, paths: string[]): Effect[] {
  if (paths.length > 0) return files('read', paths);
  return [
    prints(() => {
      const text = command.stdinIfSmall();
      return text.includes(found) && text !== `${found}\n` ? text : derivedFrom(text);
    }),
  ];
}

const cat = fullyKnown('cat', (command) => {
  const args = readArgs(command.args, {});
  return [
    ...files('read', args.operands),
    ...(args.unknown.length === 0 ? [prints(inputOf(command, args.operands))] : []),
  ];
});

/** No flag of these writes or runs anything, so only the flags that take a value need to be known. */
function plainReader(names: string, valueFlags: string): Program {
  return fullyKnown(names, (command) => selection(command, readArgs(command.args, { value: valueFlags }).operands));
}

const sort = fullyKnown('sort', (command) => {
  const args = readArgs(
    command.args,
    {
      output: '-o= --output=',
      inert: `-b -d -f -g -h -i -M -n -r -R -s -u -V -z -c -C -m -k= -t= -S= --key= --field-separator= --numeric-sort --reverse
        --unique --stable --human-numeric-sort --general-numeric-sort --version-sort --ignore-case --zero-terminated
        --ignore-leading-blanks --dictionary-order --month-sort --sort= --parallel= --buffer-size=`,
    },
    { abbreviates: true },
  );
  return [...selection(command, args.operands), ...files('write', args.values('output')), ...args.unknown];
});

/** The second operand of these is an output file. */
function inToOut(name: string, inert: string, syntax?: Syntax): Program {
  return fullyKnown(name, (command) => {
    const { operands, unknown } = readArgs(command.args, { inert }, syntax);
    return [...selection(command, operands.slice(0, 1)), ...outputs(operands.slice(1)), ...unknown];
  });
}

const grepFlags = {
  pattern: '-e= --regexp=',
  file: '-f= --file=',
  glob: '--include=',
  value:
    '-A= -B= -C= -m= -d= -D= --exclude= --exclude-dir= --exclude-from= --max-count= --context= --after-context= --before-context=',
  lists: '',
  runs: '',
};
const ripgrepFlags = {
  ...grepFlags,
  glob: '-g= --glob= --iglob= -G=',
  value:
    '-A= -B= -C= -m= -M= -t= -T= -r= -j= -E= -d= --type= --type-not= --type-add= --replace= --max-count= --max-depth= --context= --ignore= --ignore-file= --sort= --color=',
  lists: '--files',
  runs: '--pre= --hostname-bin= --pager=',
};

const grep = fullyKnown('grep egrep fgrep zgrep rg ag ack', (command) => {
  const isGrep = command.name.endsWith('grep');
  const args = readArgs(command.args, isGrep ? grepFlags : ripgrepFlags);
  if (args.has('lists') && !args.has('runs')) return files('list', args.operands);
  const paths = args.operands.slice(args.has('pattern') || args.has('file') ? 0 : 1);
  const globs = args.values('glob').filter((glob) => glob[0] !== '!');
  const aimed = globs.flatMap((glob) => (glob.includes('{') ? command.parts.glob().expandBraces(glob) : glob));
  const below = aimed.map((glob) => `${paths[0] ?? '.'}/${found}/${glob}`);
  const mayRun =
    args.has('runs') ||
    /^(?:ag|ack)$/.test(command.name) ||
    (!isGrep && command.args.some((arg) => startsWithHole(arg)));
  return [
    ...selection(command, paths),
    ...files('read', [...args.values('file'), ...below]),
    ...(mayRun ? [unknown(`${command.name} can run another program with these arguments.`)] : []),
  ];
});

const jq = fullyKnown('jq gojq yq', ({ name, args: words }): Fact[] => {
  const args = readArgs(words, {
    inPlace: '-i --inplace --in-place',
    file: '--slurpfile== --rawfile==',
    filter: '-f= --from-file=',
    positional: '--args --jsonargs',
    value: '--arg== --argjson== --indent= -L= -o= -p= -I=',
  });
  const operands = args.operands.slice(
    name === 'yq' && /^(?:e|eval|ea|eval-all)$/.test(args.operands[0] ?? '') ? 1 : 0,
  );
  const paths = args.has('positional') ? [] : operands.slice(args.has('filter') ? 0 : 1);
  const facts = [
    ...files('read', [...args.values('file'), ...args.values('filter')]),
    ...files(args.has('inPlace') ? 'write' : 'read', paths),
  ];
  return name === 'yq' ? [...facts, unknown('yq can write files.')] : facts;
});

/** These show a file, and also have flags that write one. An operand such as less's `+!cmd` is a command. */
function viewer(names: string, access: 'list' | 'read', inert: string, output = ''): Program {
  return fullyKnown(names, (command) => {
    const args = readArgs(command.args, { inert, output });
    return [
      ...files(access, args.operands),
      ...files('write', args.values('output')),
      ...args.unknown,
      ...(args.operands.some((operand) => operand[0] === '+') ? [notARead(command)] : []),
    ];
  });
}

const diff = fullyKnown('diff cmp', (command) => {
  const args = readArgs(command.args, {
    brief: command.name === 'diff' ? '-q --brief' : '-s --quiet --silent',
    file: '--from-file= --to-file=',
    value: '-x= --exclude= -I= -U= --label=',
  });
  return files(args.has('brief') ? 'list' : 'read', [...args.operands, ...args.values('file')]);
});

export const readers = [
  cat,
  sort,
  inToOut('uniq', '-c -d -D -u -i -z -f= -s= -w= --count --repeated --unique --ignore-case'),
  inToOut('xxd', '-p -ps -b -u -r -l= -s= -c= -g=', { singleDash: true }),
  grep,
  jq,
  diff,
  viewer('less more bat batcat', 'read', '-S -N -R -p'),
  viewer('base64', 'read', '-d -D --decode -w=', '-o= --output='),
  viewer('iconv', 'read', '-c -f= -t= --from-code= --to-code=', '-o= --output='),
  viewer('tree', 'list', '-L= -I= -P= -a -d -f -h --dirsfirst --noreport', '-o='),
  viewer('file', 'list', '-b -i -L --mime --mime-type --mime-encoding'),
  plainReader('head tail', '-n= -c= --lines= --bytes='),
  plainReader('cut paste', '-d= -f= -c= -b= --delimiter= --fields='),
  plainReader('column', '-s= -c= -o= -N= -R= --separator='),
  plainReader('nl fold fmt', '-w='),
  plainReader('comm join tac rev expand od hexdump strings zcat numfmt', ''),
  fullyKnown('md5sum sha1sum sha256sum sha512sum shasum cksum', ({ args }) =>
    files('list', readArgs(args, { value: '-a=' }).operands),
  ),
];
