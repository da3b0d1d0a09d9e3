import { computed, hole, isKnown } from '../holes.ts';
import { absolute } from '../locate.ts';
import { readArgs } from '../programs/args.ts';
import { isSecret } from '../secret-files.ts';
import { runUnaliased } from './command.ts';
import { testResult } from './control.ts';
import { contentsOf, isWritten, kindOf } from './disk.ts';
import { noteRun, runProgram } from './launch.ts';
import { bind, cwdOf, doubt, type Frame, type Outcome, setSetting, setting } from './state.ts';
import { assign, assigned, setArguments, variableValue } from './variables.ts';
import { affordable, runText } from './walk.ts';

/** Returns undefined to leave the command to the program of the same name. */
type Builtin = (frame: Frame, args: string[]) => Outcome | undefined;

const isName = (word: string): boolean => /^[A-Za-z_]\w*$/.test(word);

function changeFolder(frame: Frame, target: string): Outcome {
  const [from, to] = [cwdOf(frame), absolute(cwdOf(frame), target)];
  const exists = kindOf(frame, target) === 'folder';
  noteRun(frame, ['cd', target]);
  // A folder that this call made, or the project itself, is certain to be there.
  const isCertain = frame.shell.madeFolders.has(to) || to === frame.shell.place.root || to.endsWith(hole('token'));
  if (isCertain && target[0] === '/') setSetting(frame, '.fallback', undefined);
  if (!isCertain) setSetting(frame, '.fallback', from);
  if (!exists && !setting(frame, '.unsure')) setSetting(frame, '.unsure', 'missing');
  if (exists && target[0] === '/') setSetting(frame, '.unsure', undefined);
  setSetting(frame, '.cwd', to);
  bind(frame.shell, 'OLDPWD', { value: from, level: frame.level });
  return { succeeds: exists || undefined };
}

const cd: Builtin = (frame, args) => {
  const [target = '~', other] = args.filter((arg) => !/^-(?:[LPe]+|-)$/.test(arg));
  const named = target === '-' ? 'OLDPWD' : args.length === 0 ? 'HOME' : undefined;
  return changeFolder(frame, other ? computed : named ? String(variableValue(frame, named)) : target);
};

const pushd: Builtin = (frame, [target = computed]) => {
  setSetting(frame, '.stack', `${setting(frame, '.stack') ?? ''}\n${cwdOf(frame)}`);
  return { ...changeFolder(frame, /^[+-]/.test(target) ? computed : target), output: () => computed };
};

const popd: Builtin = (frame) => {
  const stack = setting(frame, '.stack')?.split('\n') ?? [];
  const target = stack.pop() || computed;
  setSetting(frame, '.stack', stack.join('\n'));
  return { ...changeFolder(frame, target), output: () => computed };
};

function declare(isLocal: boolean, alwaysExports: boolean): Builtin {
  return (frame, args) => {
    const flags = args.filter((arg) => /^[-+]/.test(arg)).join('');
    if (/[^-xag]/.test(flags) || args.length === 0)
      doubt(frame, 'This declaration changes how a variable behaves, or prints them all.');
    for (const arg of args.filter((each) => !/^[-+]/.test(each))) {
      const [, name = '', value] = /^([^=]*)(?:=(.*))?$/s.exec(arg) ?? [];
      if (!isName(name)) {
        doubt(frame, 'Which variable this sets cannot be determined.');
        continue;
      }
      if (isLocal && frame.locals && !frame.locals.has(name)) frame.locals.set(name, frame.shell.bindings.get(name));
      const kept = value ?? (isLocal && frame.locals ? '' : assigned(frame, name));
      if (kept !== undefined)
        assign(frame, name, /[nilu]/.test(flags) ? computed : kept, alwaysExports || flags.includes('x'));
    }
    return { succeeds: true };
  };
}

/** Sets variables to what cannot be known. */
function forget(frame: Frame, names: string[], value = computed): Outcome {
  for (const name of names) {
    if (isName(name)) assign(frame, name, value);
    else doubt(frame, 'Which variable this sets cannot be determined.');
  }
  return {};
}

const read: Builtin = (frame, words) => {
  const args = readArgs(words, {
    raw: '-r',
    delimiter: '-d=',
    array: '-a=',
    other: '-p= -t= -n= -N= -u= -i= -s -e -A',
  });
  const isPlain = args.operands.length === 1 && !args.has('other') && !args.has('array') && !args.value('delimiter');
  const text = isPlain && !frame.stdin.used ? affordable(frame.stdin.text) : '';
  // `read -r -d '' name` takes a whole heredoc.
  const line = args.has('raw') && args.has('delimiter') ? text.trim() || undefined : /^([^\s\\]+)\n$/.exec(text)?.[1];
  frame.stdin.used = true;
  return forget(frame, [...args.operands, ...args.values('array')], assigned(frame, 'IFS') ? computed : line);
};

const set: Builtin = (frame, args) => {
  for (const [index, arg] of args.entries()) {
    if (arg === '--' || !/^[-+]/.test(arg)) {
      if (/^[-+]\w*o$/.test(args[index - 1] ?? '')) continue;
      setArguments(frame, args.slice(arg === '--' ? index + 1 : index));
      break;
    }
    const option = arg.endsWith('o') ? (args[index + 1] ?? '') : '';
    const value = arg[0] === '-' ? 'on' : undefined;
    if (arg.includes('e') || option === 'errexit') setSetting(frame, '.errexit', value);
    if (arg.includes('a') || option === 'allexport') setSetting(frame, '.allexport', value);
    if (/[^-+aeuxoE]/.test(arg) || !/^(?:|pipefail|errexit|nounset|xtrace|allexport)$/.test(option)) {
      doubt(frame, 'This option changes how the shell reads later commands.');
    }
  }
  if (args.length === 0) doubt(frame, 'This prints every variable.');
  return { succeeds: true };
};

const shift: Builtin = (frame, [count = '1']) => {
  const all = variableValue(frame, '@');
  setArguments(
    frame,
    Array.isArray(all) && all.every(isKnown) && /^\d+$/.test(count) ? all.slice(Number(count)) : computed,
  );
  return {};
};

const source: Builtin = (frame, [path = '', ...args]) => {
  const file = absolute(cwdOf(frame), path);
  const command = noteRun(frame, ['source', path, ...args]);
  if (isSecret(file, frame.shell.place) && !isWritten(frame, path)) return loadSecrets({ ...frame, command }, file);
  doubt({ ...frame, command }, `${path} is a script, which is not known to only read.`);
  if (frame.following.includes(file) || /(?:^|\/)(?:activate|nvm\.sh|\.\w+rc|\.\w*profile)$/.test(path)) return {};
  const text = path === '/dev/stdin' ? frame.stdin.text() : contentsOf(frame, path)();
  const inner = {
    ...frame,
    command,
    scripted: frame.scripted || !isWritten(frame, path),
    following: [...frame.following, file],
  };
  return { output: runText(inner, text.replaceAll('\r\n', '\n')).output };
};

/** Learns which names a file like `.env` sets. Their values stay unknown, so that none can reach a message. */
function loadSecrets(frame: Frame, file: string): Outcome {
  const text = frame.remote || !isKnown(file) ? undefined : frame.shell.host.read(file);
  for (const line of text?.split(/\r?\n/) ?? ['?']) {
    if (/^\s*(?:#|$)/.test(line)) continue;
    const name =
      /^\s*(?:export\s+)?([A-Za-z_]\w*)=(?:'[^']*'|"(?:[^"`$\\]|\$\{\w+\}|\$\w)*"|(?:[^\s"'`$;&|<>()\\]|\$\{\w+\}|\$\w)*)(?:\s+#.*|\s*)$/.exec(
        line,
      )?.[1];
    if (name) assign(frame, name, hole('inherited', name));
    else doubt(frame, `${file} is missing, or holds more than plain assignments.`);
  }
  return {};
}

const trap: Builtin = (frame, args) => {
  const [action = ''] = args.filter((arg) => arg !== '--');
  doubt(frame, 'A trap runs at a time that cannot be determined.');
  if (!action.startsWith('-')) frame.shell.traps.push(() => runText(frame, action));
  return {};
};

const jump: Builtin = (frame) => {
  frame.shell.jumps++;
  return { ends: true };
};

const bypass: Builtin = (frame, args) => {
  if (/^-p?[vV]$/.test(args[0] ?? '')) return { output: () => computed };
  const words = args.slice(
    Math.max(
      0,
      args.findIndex((arg) => arg !== '-p' && arg !== '--'),
    ),
  );
  return words.length > 0 ? runUnaliased(frame, words) : {};
};

const exec: Builtin = (frame, args) => {
  const { operands } = readArgs(args, { name: '-a=', inert: '-c -l' }, { stopAtOperand: true });
  if (operands.length > 0) return { ...runProgram(frame, operands), ends: true };
  if (/<|>\s*\(/.test(frame.text)) doubt(frame, 'This changes what later commands read.');
  return {};
};

const printf: Builtin = (frame, [flag = '', ...rest]) => {
  if (!flag.startsWith('-v')) return undefined;
  return forget(frame, [flag.slice(2) || (rest[0] ?? '')]);
};

const table: Record<string, Builtin> = {
  cd,
  pushd,
  popd,
  export: declare(false, true),
  'local declare typeset': declare(true, false),
  readonly: (frame, args) => declare(false, false)(frame, ['-r', ...args]),
  unset: (frame, args) => {
    for (const name of args)
      bind(
        frame.shell,
        `${name}()`,
        frame.shell.bindings.has(`${name}()`) ? { value: computed, level: frame.level } : undefined,
      );
    return args.includes('-f')
      ? {}
      : forget(
          frame,
          args.filter((arg) => arg !== '-v'),
          '',
        );
  },
  read,
  'mapfile readarray getopts let': (frame, args) => {
    doubt(frame, 'What this assigns cannot be determined.');
    return forget(
      frame,
      args.flatMap((arg) => /^[A-Za-z_]\w*/.exec(arg)?.[0] ?? []),
    );
  },
  set,
  shift,
  'source .': source,
  eval: (frame, args) => runText({ ...frame, command: noteRun(frame, ['eval', ...args]) }, args.join(' ')),
  trap,
  'break continue return': jump,
  exit: () => ({ ends: true }),
  'command builtin noglob': bypass,
  exec,
  printf,
  ': true': () => ({ succeeds: true }),
  false: () => ({ succeeds: false }),
  wait: (frame, args) => (args.includes('-p') ? forget(frame, [computed]) : {}),
  'test [': (frame, args) => ({ succeeds: testResult(frame, args.at(-1) === ']' ? args.slice(0, -1) : args) }),
};

export const builtins = new Map(
  Object.entries(table).flatMap(([names, builtin]) => names.split(' ').map((name) => [name, builtin] as const)),
);
