import { expect, test } from 'vitest';
import { makeRoot, verdictOn } from '../../support/engine.ts';

const root = makeRoot({ 'source.txt': 'copied\n', 'out.txt': 'old\n' });

function contentAfter(command) {
  const { facts } = verdictOn(command, { root });
  const count = facts.length;
  const text = facts
    .findLast((fact) => fact.access === 'write' && fact.path === `${root}/out.txt`)
    .content?.('before\n');
  expect(facts).toHaveLength(count);
  return text;
}

test.each([
  ['echo new > out.txt', 'new\n'],
  ['echo new >> out.txt', 'before\nnew\n'],
  ['echo one > out.txt; echo two >> out.txt', 'one\ntwo\n'],
  [': > out.txt', ''],
  ["cat > out.txt <<'END'\n$kept\nEND", '$kept\n'],
  ['name=app; cat <<END >out.txt\n$name\nEND', 'app\n'],
  ['{ echo a; printf b; } > out.txt', 'a\nb'],
  ['echo new | tee out.txt > /dev/null', 'new\n'],
  ['echo new | sudo tee -a out.txt', 'before\nnew\n'],
  ['cp source.txt out.txt', 'copied\n'],
  ['echo new > draft && mv draft out.txt', 'new\n'],
])('a write says what its file will hold: %s', (command, text) => expect(contentAfter(command)).toBe(text));

test.each([
  'date > out.txt',
  'echo "$NAME" > out.txt',
  'cat missing.txt > out.txt',
  'echo new 2> out.txt',
  'echo new > out.txt > other.txt',
  'exec > out.txt; echo new',
  'make > out.txt; echo new >> out.txt',
  'if test -d x; then echo new; fi > out.txt',
  'cp -n source.txt out.txt',
  'ln -sf source.txt out.txt',
])('or that it cannot be told: %s', (command) => expect(contentAfter(command)).toBeUndefined());
