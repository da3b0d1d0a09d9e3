import { afterEach, describe, expect, it, vi } from 'vitest';
import { projectAt } from '../../../cli/db/connection.ts';
import { connectionOf } from '../../../scripts/db/connection/find.ts';
import { scratchProject } from '../../support/project.ts';

// Nothing here connects: a connection is only found.

const sqlite = 'SQLite format 3\0';
const shop = { engine: 'postgres', user: 'app', password: 'secret', hosts: 'localhost:5433', database: 'shop' };
const url = 'postgresql://app:secret@localhost:5433/shop';
const compose = (service) => ({
  'compose.yaml': `services:\n  web:\n    image: postgrest/postgrest\n  db:\n${service}`,
});
const postgresService =
  '    image: postgres:16\n    ports: ["5433:5432"]\n    environment: {POSTGRES_PASSWORD: secret}\n';

function find(files, analyst = {}, env = {}) {
  for (const name of ['DATABASE_URL', 'PGDATABASE', 'PGSERVICE', 'REMOTE_CONTAINERS', 'CODESPACES'])
    vi.stubEnv(name, undefined);
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const { root } = scratchProject(files);
  const connection = connectionOf(analyst, projectAt(root));
  return connection.url ?? { ...connection, path: connection.path.slice(root.length + 1) };
}

afterEach(() => vi.unstubAllEnvs());

describe('dotenv files', () => {
  it.each([
    [{ '.env': `DATABASE_URL=${url}?schema=public&connection_limit=1` }],
    [{ '.env': `\uFEFFexport DATABASE_URL = "${url}" # local\r\nOTHER=1\r\n` }],
    [{ '.env': `# DATABASE_URL=mysql://old@localhost/old\nDATABASE_URL='${url}'` }],
    [{ '.env': 'DATABASE_URL=postgres://$NAME:${PASS}@localhost:${DB_PORT:-5433}/shop\nNAME=app\nPASS=secret' }],
    [{ '.env': 'DATABASE_URL=postgres://old@localhost/old', '.env.local': `DATABASE_URL=${url}` }],
    [{ '.env': 'PASS=x\nDATABASE_URL=postgres://app:${PASS}@localhost:5433/shop', '.env.local': 'PASS=secret' }],
    [{ '.env': `DATABASE_URL=${url}`, '.env.production': 'DATABASE_URL=postgres://live@localhost/live' }],
    [{ 'prisma/.env': `DATABASE_URL=${url}`, '.env/pyvenv.cfg': '' }],
    [{ 'apps/api/.env': `DATABASE_URL=${url}`, 'packages/db/.env': `DATABASE_URL=${url}` }],
    [{ '.env': `SHOP=${url}\nREDIS_URL=redis://localhost\nLOGO=file:///logo.png` }],
    [
      {
        '.env': `DATABASE_URL=${url}\nDIRECT_URL=postgres://a@localhost/b\nTEST_DATABASE_URL=postgres://a@localhost/c`,
      },
    ],
    [{ '.env': `DATABASE_URL=postgres://owner@127.0.0.1:5433/shop\nREADONLY_URL=${url}` }],
    [{ '.env': `DATABASE_URL=${url}`, 'old.db': sqlite, ...compose(postgresService) }],
    [
      {
        '.env':
          'DB_CONNECTION=pgsql\nDB_HOST=localhost\nDB_PORT=5433\nDB_DATABASE=shop\nDB_USERNAME=app\nDB_PASSWORD=secret',
      },
    ],
    [{ '.env': `DATABASE_URL=${url.replace('postgresql', 'psql')}` }],
    [
      {
        '.env':
          'SQL_ENGINE=django.db.backends.postgresql_psycopg2\nSQL_HOST=localhost\nSQL_PORT=5433\nSQL_DATABASE=shop\nSQL_USER=app\nSQL_PASSWORD=secret',
      },
    ],
    [{ '.env': 'PGHOST=localhost\nPGPORT=5433\nPGDATABASE=shop\nPGUSER=app\nPGPASSWORD=secret' }],
  ])('reads %j', (files) => expect(find(files)).toMatchObject(shop));

  it.each(['pa$word', 'a$$b$&c', '$'])('keeps the password %s whole', (password) => {
    const template = 'DATABASE_URL=postgres://app:${PASS}@localhost/shop';
    expect(find({ '.env': `PASS='${password}'\n${template}` }).password).toBe(password);
    expect(find({ '.env': template }, {}, { PASS: password }).password).toBe(password);
  });

  it('takes parts that a URL would have to encode', () => {
    const env = `DB_CONNECTION=mysql\nDB_HOST=127.0.0.1\nDB_DATABASE=shop\nDB_USERNAME=root\nDB_PASSWORD="p@:/#?%41"`;
    expect(find({ '.env': env })).toMatchObject({ engine: 'mysql', password: 'p@:/#?%41', hosts: '127.0.0.1' });
  });

  it('ends on variables that refer to each other', () => {
    expect(find({ '.env': `A=x\${B}\nB=y\${A}\nC=z\${A}\${C}\nDATABASE_URL=${url}` })).toMatchObject(shop);
  });

  it("prefers the environment, and takes an analyst's own variable", () => {
    const files = { '.env': `DATABASE_URL=mysql://a@localhost/a\nSHOP_URL=${url}` };
    expect(find(files, {}, { DATABASE_URL: url })).toMatchObject(shop);
    expect(find(files, { urlEnv: 'SHOP_URL' })).toMatchObject(shop);
    expect(find(files, { engine: 'postgres' })).toMatchObject(shop);
  });
});

describe('files', () => {
  const prisma = (source) => ({
    'prisma/schema.prisma': `datasource db {\n  provider = "sqlite"\n  url = ${source}\n}`,
  });

  it.each([
    [
      {
        '.env': 'DATABASE_URL="file:./dev.db"',
        ...prisma('env("DATABASE_URL")'),
        'prisma/dev.db': sqlite,
        'dev.db': '',
      },
      'prisma/dev.db',
    ],
    [{ '.env': 'DATABASE_URL="file:./dev.db"', ...prisma('env("DATABASE_URL")'), 'dev.db': sqlite }, 'dev.db'],
    [{ ...prisma('"file:./dev.db"'), 'prisma/dev.db': sqlite, 'cache.db': sqlite }, 'prisma/dev.db'],
    [{ '.env': 'DATABASE_URL=sqlite:///%kernel.project_dir%/var/data.db', 'var/data.db': sqlite }, 'var/data.db'],
    [{ '.env': 'DB_CONNECTION=sqlite', 'database/database.sqlite': sqlite }, 'database/database.sqlite'],
    [
      { 'storage/development.sqlite3': sqlite, 'storage/test.sqlite3': sqlite, 'Thumbs.db': 'other' },
      'storage/development.sqlite3',
    ],
  ])('finds in %j the file %s', (files, path) => expect(find(files)).toMatchObject({ engine: 'sqlite', path }));

  it('makes a table of each data file and subfolder', () => {
    const files = {
      'data/Sales 2025.csv': '',
      'data/a.csv': '',
      'data/a.parquet': '',
      'data/events/day=1/p.parquet': '',
      'data/notes.txt': '',
    };
    const { tables } = find(files, { file: 'data' });
    expect(tables.map(({ name, files }) => `${name} ${files.length}`)).toEqual([
      'sales_2025 1',
      'a 1',
      'a_2 1',
      'events 1',
      'data 4',
    ]);
  });
});

describe("Rails's database.yml", () => {
  const rails = (settings) => ({
    'config/database.yml': `default: &default
  adapter: postgresql
  pool: <%= Integer(ENV.fetch("THREADS") { 5 }) * 2 %>
  <% if ENV["CONTAINER_HOST"] %>
  username: postgres
  <% end %>
development:
  <<: *default
${settings}
production:
  database: live
  password: <%= Rails.application.credentials.password %>
`,
  });

  it('is read for development, with its variables and their defaults', () => {
    const settings = `  database: shop
  host: <%= ENV.fetch("SHOP_HOST") { "localhost" } %>
  port: <%= ENV.fetch('SHOP_PORT', 5433) %>
  username: <%= ENV["SHOP_USER"] || 'app' %>
  password: <%= ENV["SHOP_PASSWORD"] %>`;
    expect(find({ ...rails(settings), '.env': `SHOP_PASSWORD='a: "b" #c'` })).toMatchObject({
      ...shop,
      password: 'a: "b" #c',
    });
    expect(find(rails('  database: shop'))).toMatchObject({ database: 'shop', hosts: '', user: undefined });
    expect(find(rails(`  url: ${url}`))).toMatchObject(shop);
  });

  it('takes the primary of several', () => {
    const file = (name) => `  ${name}:\n    adapter: sqlite3\n    database: storage/${name}.sqlite3\n`;
    const files = { 'storage/primary.sqlite3': sqlite, 'storage/queue.sqlite3': sqlite };
    const config = { 'config/database.yml': `development:\n${file('queue')}${file('primary')}` };
    expect(find({ ...files, ...config }).path).toBe('storage/primary.sqlite3');
  });

  it.each(['  database: <%= branch_name %>', '  <% if ci? %>\n  database: a\n  <% end %>'])(
    'does not guess at %j',
    (settings) => expect(() => find(rails(settings))).toThrow('in Ruby'),
  );
});

describe('compose files', () => {
  it.each([
    [
      {
        ...compose(
          '    image: postgres\n    ports: ["5433:5432"]\n    environment: {POSTGRES_PASSWORD_FILE: /run/secrets/pw}\nsecrets:\n  pw: {file: db/pw.txt}\n',
        ),
        'db/pw.txt': 'secret\n',
      },
      { password: 'secret' },
    ],
    [compose(postgresService), { user: 'postgres', password: 'secret', hosts: '127.0.0.1:5433', database: 'postgres' }],
    [
      {
        ...compose(
          '    image: mariadb\n    ports:\n      - 127.0.0.1:${PORT_OUT:-3307}:3306\n    environment:\n      - MARIADB_ROOT_PASSWORD=a$$b=c\n      - MYSQL_DATABASE=${NAME:?set it}\n',
        ),
        '.env': 'NAME=shop',
      },
      { engine: 'mysql', user: 'root', password: 'a$b=c', hosts: '127.0.0.1:3307', database: 'shop' },
    ],
    [
      {
        'docker-compose.yml':
          'x-db: &db\n  image: localhost:5000/postgis/postgis:16\nservices:\n  db:\n    <<: *db\n    env_file: db.env\n    environment:\n      POSTGRES_PASSWORD: 007\n',
        'docker-compose.override.yml':
          'services:\n  db:\n    ports: !override\n      - {target: 5432, published: 6000}\n',
        'db.env': 'POSTGRES_USER=app',
      },
      { user: 'app', password: '007', hosts: '127.0.0.1:6000', database: 'app' },
    ],
    [
      { ...compose(postgresService), '.env': 'DATABASE_URL=postgres://app:own@db:5432/shop' },
      { password: 'own', hosts: '127.0.0.1:5433' },
    ],
  ])('reads %j', (files, expected) => expect(find(files)).toMatchObject(expected));
});

it.each([
  [{}, 'No database was found'],
  [{ '.env': 'DATABASE_URL=mongodb://app:secret@localhost/shop', 'cache.db': sqlite }, 'is a mongodb URL'],
  [{ '.env': `DATABASE_URL=${url}\nEVENTS_URL=${url}2` }, 'several databases: DATABASE_URL, EVENTS_URL.'],
  [{ 'a.db': sqlite, 'data/b.sqlite': sqlite }, 'several databases: a.db, data/b.sqlite.'],
  [{ ...compose(postgresService), 'a.db': sqlite }, 'several databases: the service db in compose.yaml, a.db.'],
  [
    { 'apps/a/.env': `DATABASE_URL=${url}`, 'apps/b/.env': `DATABASE_URL=${url}2` },
    'DATABASE_URL in apps/a, DATABASE_URL in apps/b',
  ],
  [compose('    image: postgres\n    environment: {POSTGRES_PASSWORD: secret}\n'), 'docker compose exec -T db psql'],
  [compose('    image: postgres\n   POSTGRES_PASSWORD: [secret\n'), 'compose.yaml:6: invalid YAML'],
  [{ '.env': [...`DATABASE_URL=${url}`].join('\0') }, 'Save it as UTF-8'],
  [{ '.env': 'DATABASE_URL=postgres://app:secret@localhost:port/shop' }, 'DATABASE_URL is not a database URL'],
  [{ '.env': 'DATABASE_URL=file:./dev.db' }, 'no database file at'],
])('does not guess in %j', (files, message) => {
  expect(() => find(files)).toThrow(message);
  expect(() => find(files)).not.toThrow('secret');
});
