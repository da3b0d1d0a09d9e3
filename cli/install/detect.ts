import type { Analyst } from '../../hooks/config/schema.ts';
import type { Engine } from '../../hooks/model/engines.ts';
import type { Linter } from '../../hooks/model/host.ts';
import { join } from '../../hooks/paths/paths.ts';
import { nodeFiles } from '../../scripts/site/node-files.ts';

/** A database that the project seems to use, and the file that says so. */
export interface Clue extends Pick<Analyst, 'urlEnv' | 'file'> {
  engine: Engine;
  source: string;
}

const read = (root: string, name: string): string => nodeFiles.read(join(root, name)) ?? '';

/** The engine that a URL scheme, an image, a provider or a variable's name points to. */
export function serverEngine(text: string): Engine | undefined {
  if (/postgres|postgis|pgvector|timescale|^PG_/i.test(text)) return 'postgres';
  return /mysql|mariadb/i.test(text) ? 'mysql' : undefined;
}

export const fileEngine = (file: string): Engine => (/\.(duckdb|ddb)$/i.test(file) ? 'duckdb' : 'sqlite');

function fromEnvExamples(root: string): Clue[] {
  const clues = ['.env.example', '.env.sample', '.env.template'].flatMap((source) =>
    [...read(root, source).matchAll(/^(?:export )?([A-Za-z_]\w*)\s*=[ \t]*["']?([\w+]+(?=:\/\/))?/gm)].flatMap(
      ([, urlEnv = '', scheme]) => {
        const engine = serverEngine(scheme ?? (/(URL|URI|DSN)$/.test(urlEnv) ? urlEnv : ''));
        return engine ? [{ engine, urlEnv, source }] : [];
      },
    ),
  );
  const isReadOnly = ({ urlEnv }: Clue): number => Number(/READ|REPLICA|ANALY|(^|_)RO(_|$)/i.test(urlEnv ?? ''));
  return clues.sort((a, b) => isReadOnly(b) - isReadOnly(a));
}

function fromPrisma(root: string): Clue[] {
  const source = 'prisma/schema.prisma';
  const block = /datasource\s+\w+\s*\{[^}]*/.exec(read(root, source))?.[0] ?? '';
  const engine = serverEngine(/provider\s*=\s*"(\w+)"/.exec(block)?.[1] ?? '');
  return engine ? [{ engine, urlEnv: /\burl\s*=\s*env\("(\w+)"\)/.exec(block)?.[1], source }] : [];
}

function fromCompose(root: string): Clue[] {
  return ['compose.yaml', 'compose.yml', 'docker-compose.yaml', 'docker-compose.yml'].flatMap((source) =>
    (read(root, source).match(/^\s*image:.*/gm) ?? []).flatMap((line) => {
      const engine = serverEngine(line);
      return engine ? [{ engine, source }] : [];
    }),
  );
}

function fromFiles(root: string): Clue[] {
  return ['', 'data', 'db', 'database', 'prisma', 'storage', 'instance']
    .flatMap((folder) => nodeFiles.list(join(root, folder)).map((name) => join(folder, name)))
    .filter((file) => /\.(db|sqlite3?|duckdb|ddb)$/.test(file) && nodeFiles.kind(join(root, file)) === 'file')
    .map((file) => ({ engine: fileEngine(file), file, source: file }));
}

/** Best first. Reads no file that holds real credentials. */
export function findDatabases(root: string): Clue[] {
  return [fromEnvExamples, fromPrisma, fromCompose, fromFiles].flatMap((find) => find(root));
}

const linters: (Linter & { name: string; manifest: string; mention: string })[] = [
  {
    name: 'markdownlint',
    manifest: 'package.json',
    mention: '"markdownlint-cli"',
    path: '**/*.md',
    run: ['npx', '--no', 'markdownlint', '{file}'],
  },
  {
    name: 'markdownlint-cli2',
    manifest: 'package.json',
    mention: '"markdownlint-cli2"',
    path: '**/*.md',
    run: ['npx', '--no', 'markdownlint-cli2', '{file}'],
  },
  {
    name: 'ESLint',
    manifest: 'package.json',
    mention: '"eslint"',
    path: '**/*.{js,jsx,ts,tsx}',
    run: ['npx', '--no', 'eslint', '{file}'],
  },
  {
    name: 'Ruff',
    manifest: 'pyproject.toml',
    mention: '[tool.ruff',
    path: '**/*.py',
    run: ['ruff', 'check', '--no-fix', '{file}'],
  },
];

export function findLinters(root: string): (Linter & { name: string })[] {
  return linters.filter(({ manifest, mention }) => read(root, manifest).includes(mention));
}
