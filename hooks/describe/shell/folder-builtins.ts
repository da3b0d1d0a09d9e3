import { computed, hole } from '../../model/holes.ts';
import { kindOf, pathIn } from './disk.ts';
import { type Builtin, cwdOf, type Frame, type Outcome } from './frame.ts';
import { noteRun } from './launch.ts';
import { bind, setSetting } from './trail.ts';
import { variableValue } from './variables.ts';

function changeFolder(frame: Frame, target: string): Outcome {
  const [from, to] = [cwdOf(frame), pathIn(frame, target)];
  const exists = kindOf(frame, target) === 'folder';
  noteRun(frame, ['cd', target]);
  // A folder that this call made, or the project itself, is certain to be there.
  const isCertain = frame.shell.madeFolders.has(to) || to === frame.shell.place.root || to.endsWith(hole('token'));
  if (isCertain && target[0] === '/') setSetting(frame, 'fallback', undefined);
  if (!isCertain) setSetting(frame, 'fallback', from);
  if (!exists && !frame.shell.settings.unsure) setSetting(frame, 'unsure', 'missing');
  if (exists && target[0] === '/') setSetting(frame, 'unsure', undefined);
  setSetting(frame, 'cwd', to);
  bind(frame.shell, 'OLDPWD', { value: from, level: frame.level });
  return { succeeds: exists || undefined };
}

export const cd: Builtin = (frame, args) => {
  const [target = '~', other] = args.filter((arg) => !/^-(?:[LPe]+|-)$/.test(arg));
  const named = target === '-' ? 'OLDPWD' : args.length === 0 ? 'HOME' : undefined;
  return changeFolder(frame, other ? computed : named ? String(variableValue(frame, named)) : target);
};

export const pushd: Builtin = (frame, [target = computed]) => {
  setSetting(frame, 'stack', [...frame.shell.settings.stack, cwdOf(frame)]);
  return { ...changeFolder(frame, /^[+-]/.test(target) ? computed : target), output: () => computed };
};

export const popd: Builtin = (frame) => {
  const { stack } = frame.shell.settings;
  setSetting(frame, 'stack', stack.slice(0, -1));
  return { ...changeFolder(frame, stack.at(-1) ?? computed), output: () => computed };
};
