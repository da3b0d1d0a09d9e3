import { expect, test } from 'vitest';
import { newBudget } from '../../../scripts/lane/budget.ts';
import { withFileView } from '../../../scripts/lane/file-view.ts';

const through = (files, work) => withFileView(files, newBudget(), work);

function disk(texts) {
  const stat = async (path) => {
    if (!(path in texts)) throw new Error(`stat ${path} failed: ENOENT`);
    return { kind: 'file', realPath: texts[path] === 'hidden' ? undefined : path };
  };
  return { stat, read: async (path) => texts[path], list: async () => [] };
}

const follow = (files) => files.read(files.read('/pointer') ?? '/none');

test('a result rests on fresh answers, whatever the last call saw', async () => {
  const texts = { '/pointer': '/a', '/a': 'first', '/b': 'other' };
  expect(await through(disk(texts), follow)).toBe('first');
  expect(await through(disk({ ...texts, '/a': 'edited' }), follow)).toBe('edited');
  expect(await through(disk({ ...texts, '/pointer': '/b' }), follow)).toBe('other');
  expect(await through(disk({}), follow)).toBeUndefined();
});

test('gives up on a path that the host hides, and on too many files', async () => {
  await expect(through(disk({ '/pointer': 'hidden' }), follow)).rejects.toThrow('cannot be resolved');
  const many = (files) => Array.from({ length: 500 }, (_, serial) => files.kind(`/${serial}`));
  await expect(through(disk({}), many)).rejects.toThrow('too much');
});
