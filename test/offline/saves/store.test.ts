import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { afterEach, expect, test, vi } from 'vitest';
import { findUnsaved } from '../../../scripts/saves/unsaved.ts';
import { savingProject } from '../../support/saves.ts';

afterEach(() => {
  vi.useRealTimers();
});

const later = (milliseconds) =>
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + milliseconds, shouldAdvanceTime: true });
const contents = ({ store }) => readdirSync(`${store}/contents`);
const kilobytes = (count, fill) => fill.repeat(count * 1000);

test('the store is private, and keeps the same content once', () => {
  const project = savingProject({ files: { a: 'same', b: 'same' } });
  project.prompt();
  project.guard('rm a');
  const all = readdirSync(project.store, { recursive: true }).map((name) => `${project.store}/${name}`);
  expect(all.filter((path) => statSync(path).mode & 0o077)).toEqual([]);
  expect(contents(project).filter((name) => statSync(`${project.store}/contents/${name}`).size === 4)).toHaveLength(1);
});

test('a checkpoint with nothing new adds no content', () => {
  const project = savingProject({ files: { a: 'a', 'x/b': 'b' } });
  later(5000);
  project.prompt();
  const before = contents(project);
  later(5000);
  project.prompt();
  expect(contents(project)).toEqual(before);
  expect(project.saves()).toHaveLength(2);
});

test('a file is read again if its size and time of change are as before', async () => {
  const project = savingProject({ files: { a: 'one' } });
  utimesSync(project.path('a'), 1000, 1000);
  project.prompt();
  project.write('a', 'two');
  utimesSync(project.path('a'), 1000, 1000);
  project.prompt();
  project.sh('rm a');
  await project.undo([project.saves().at(-1).id], {});
  expect(project.read('a')).toBe('two');
});

test('two handlers of one call make one save, and one of them speaks', () => {
  const project = savingProject({ files: { a: 'a' }, setUp: 'touch -t 202001010000 a' });
  const [first, second] = [1, 2].map(() => project.guard('rm a', { session: 's', event: 'toolu_1' }));
  expect(project.saves().map(({ id }) => id)).toEqual([second.saved]);
  expect([!!first.notice, !!second.notice]).toEqual([true, false]);
  // A deferred call comes again with the same id.
  project.write('a', 'changed');
  expect(project.guard('rm a', { session: 's', event: 'toolu_1' }).saved).not.toBe(first.saved);
});

test('old saves go, with the contents that only they held', () => {
  const project = savingProject({ files: { a: 'a', b: 'b' }, config: { undo: { days: 2 } } });
  project.guard('rm a');
  later(3 * 86_400_000);
  project.guard('rm b');
  expect(project.saves().map(({ command }) => command)).toEqual(['rm b']);
  expect(contents(project)).toHaveLength(2);
});

test('the store keeps to its size, and checkpoints do not push out a deletion', () => {
  const project = savingProject({ files: { only: kilobytes(200, 'o') }, config: { undo: { maxMegabytes: 1 } } });
  project.guard('rm only');
  project.sh('rm only');
  for (const fill of 'abcdefghij') {
    project.write('growing', kilobytes(200, fill));
    project.prompt();
  }
  const sizes = contents(project).map((name) => statSync(`${project.store}/contents/${name}`).size);
  expect(sizes.reduce((total, size) => total + size)).toBeLessThan(1_000_000);
  expect([project.saved(project.saves()[0]), project.saved()]).toEqual([['only'], ['growing']]);
});

test("one install's limits do not prune another's saves", () => {
  const project = savingProject({ files: { a: kilobytes(50, 'a'), b: 'b' } });
  project.guard('rm a');
  later(86_400_000);
  project.setting.config.undo = { days: 0.5, maxMegabytes: 0.01 };
  const { guardDir } = project.setting.place;
  project.setting.place.guardDir = '/elsewhere';
  project.guard('rm b');
  expect(project.saves()).toHaveLength(2);
  later(86_400_000);
  project.setting.place.guardDir = guardDir;
  project.guard(': > b');
  expect(project.saves().map(({ command }) => command)).toEqual([': > b']);
});

test('nothing is pruned while another process saves, and a dead one holds nothing up', () => {
  const project = savingProject({ files: { a: 'a', b: 'b' }, config: { undo: { days: 0.00001 } } });
  project.guard('rm a');
  const dead = spawnSync('true').pid;
  for (const name of [`save-${process.pid}-x`, `save-${dead}-x`, `prune-${dead}-x`])
    mkdirSync(`${project.store}/work/${name}`);
  later(5000);
  project.guard('rm b');
  expect(project.saves()).toHaveLength(2);
  rmSync(`${project.store}/work/save-${process.pid}-x`, { recursive: true });
  project.prompt();
  expect(project.saves().map(({ command }) => command)).not.toContain('rm a');
  expect(readdirSync(`${project.store}/work`)).toEqual([]);
});

test('a record that was cut short is passed over', () => {
  const project = savingProject({ files: { a: 'a' } });
  project.prompt();
  writeFileSync(`${project.store}/saves/0123456789.json`, '');
  expect(project.saves()).toHaveLength(1);
});

test('a checkpoint says once what it left out, and keeps the rest', () => {
  const project = savingProject({
    files: { a: 'a', 'film.mov': kilobytes(300, 'f') },
    config: { undo: { maxMegabytes: 1 } },
  });
  expect(project.prompt()).toBe("hookrail's checkpoint left out film.mov (too large).");
  expect(project.prompt()).toBeUndefined();
  expect(project.saved()).toEqual(['a']);
});

test('a search stops at its bounds, and names what it did not enter', () => {
  const crowd = Object.fromEntries(Array.from({ length: 30 }, (_, index) => [`crowd/${index}`, '']));
  const { root } = savingProject({ files: { ...crowd, 'work/deep/a': 'a' } });
  const { found, gaps } = findUnsaved([{ path: root }], { deadline: Date.now() + 60_000, mostFiles: 20 });
  expect(found.map(({ path }) => path)).toContain(`${root}/work/deep/a`);
  expect(gaps).toEqual([{ path: `${root}/crowd`, why: 'too many files' }]);
  expect(findUnsaved([{ path: root }], { deadline: 0 }).gaps).toEqual([{ path: root, why: 'out of time' }]);
});

test("a checkpoint leaves out the audit log and, at home, programs' own folders", () => {
  const project = savingProject({
    files: { '.claude/audit.jsonl': '', a: '', '../home/.ssh/id': '', '../home/letters/b': '' },
  });
  project.prompt();
  expect(project.saved()).toEqual(['a']);
  project.setting.place.root = project.home;
  project.prompt();
  expect(project.saved()).toEqual(['~/letters/b']);
});
