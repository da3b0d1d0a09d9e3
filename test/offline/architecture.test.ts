import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { programs } from '../../hooks/describe/programs/index.ts';

const sourcesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => join(folder, name));

function importsIn(folder) {
  return sourcesIn(folder).flatMap((file) =>
    [...readFileSync(file, 'utf8').matchAll(/(?:^import |\bfrom |\bimport\()'([^']+)'/gm)].map(([, target]) => ({
      file,
      target: target.startsWith('.') ? join(dirname(file), target) : target,
    })),
  );
}

const reaching = (folder, pattern) => importsIn(folder).filter(({ target }) => pattern.test(target));

test('the engine imports only itself and libraries that need no Node', () => {
  const allowed =
    /^(?:hooks\/|(?:unbash|smol-toml|pathe|valibot|jsonc-parser|brace-expansion|picomatch\/posix|node-sql-parser\/.*)$)/;
  expect(importsIn('hooks').length).toBeGreaterThan(100);
  expect(importsIn('hooks').filter(({ target }) => !allowed.test(target))).toEqual([]);
  expect(
    sourcesIn('hooks').filter((file) =>
      /\bprocess\.(?:env|cwd|exit)\b(?!\\)|\bBuffer\./.test(readFileSync(file, 'utf8')),
    ),
  ).toEqual([]);
});

test('imports run from cli to scripts to hooks, and guards and programs do not know each other', () => {
  expect(reaching('scripts', /^cli\//)).toEqual([]);
  expect(reaching('hooks/guards', /^hooks\/(?:programs|shell|sql)\//)).toEqual([]);
  expect(reaching('hooks/profile', /^hooks\/(?:programs|shell|sql)\//)).toEqual([]);
  expect(reaching('hooks/programs', /^hooks\/(?:guards|profile|shell)\//)).toEqual([]);
});

test('each program is described once', () => {
  const names = programs.flatMap((each) => each.names.split(/\s+/));
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});
