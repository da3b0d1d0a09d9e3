import type { Engine } from '../../../hooks/model/engines.ts';
import { UserError } from '../../../hooks/model/user-error.ts';
import { basename, dirname, join, relative } from '../../../hooks/paths/paths.ts';
import { currentUser, nodeFiles } from '../../site/node-files.ts';
import type { LoadPart } from '../../site/parts.ts';
import { composeServices, type Service } from './compose.ts';
import { type Connection, engineOfFile, fileConnection, urlConnection } from './connection.ts';
import { engineNamed, engineOfUrl, hostAndPort, parseDatabaseUrl } from './database-url.ts';
import { railsFile, railsUrl } from './rails.ts';
import { urlsFromParts } from './url-parts.ts';
import { dotenvVariables } from './variables.ts';

export interface Project {
  root: string;
  load: LoadPart;
}

/** A database that the project has. Nothing here but `open` holds a credential. */
export interface Candidate {
  engine: Engine;
  source: string;
  urlEnv?: string;
  /** From the project's root. */
  file?: string;
  open(): Connection;
}

/** The environment also holds what belongs to other projects, so only these are taken from it unasked. */
const usualVariables = ['DATABASE_URL', 'DB_URL', 'POSTGRES_URL', 'MYSQL_URL'];
const databaseFolders = ['', 'data', 'db', 'database', 'prisma', 'storage', 'instance', 'var'];
const prismaSchemas = ['prisma/schema.prisma', 'schema.prisma', 'prisma/schema/schema.prisma'];
const isForTests = (name: string): boolean => /(?:^|[_.-])(?:test(?:ing|s)?|shadow|e2e)(?:$|[_.-])/i.test(name);

/** What the root holds or, failing that, the packages of a monorepo. */
export function searchProject<Found>(root: string, find: (folder: string) => Found[]): Found[] {
  const own = find(root);
  // Below a folder that is no project, such as a home, are other people's databases.
  const isProject = ['.git', 'package.json', '.claude/hookrail.json'].some((name) => nodeFiles.kind(join(root, name)));
  if (own.length > 0 || !isProject || root === currentUser().home) return own;
  const subfolders = (folder: string): string[] =>
    nodeFiles
      .list(folder)
      .filter((name) => !/^\.|^(?:node_modules|vendor|examples?|docs|fixtures)$/.test(name) && !isForTests(name))
      .map((name) => join(folder, name))
      .filter((path) => nodeFiles.kind(path) === 'folder' && !nodeFiles.kind(join(path, '.git')));
  return ['', 'apps', 'packages', 'services'].flatMap((parent) => subfolders(join(root, parent))).flatMap(find);
}

/** What the application is set to use comes first. Only without that do services and files count. */
export function findCandidates(project: Project): Candidate[] {
  const configured = searchProject(project.root, (folder) => fromVariables(folder, project));
  if (configured.length > 0) return configured;
  // The application's database is of a kind that we cannot reach, and no other may stand in for it.
  const { DATABASE_URL: unusable } = dotenvVariables(project.root);
  if (unusable?.includes('://')) parseDatabaseUrl(unusable, 'DATABASE_URL');
  return searchProject(project.root, (folder) => [...fromCompose(folder, project), ...fromFiles(folder, project)]);
}

/** The datasource of a Prisma schema: its engine, and its variable or literal URL. */
export function prismaSource(folder: string): { file: string; engine?: Engine; urlEnv?: string; url?: string } {
  const file = prismaSchemas.find((name) => nodeFiles.kind(join(folder, name))) ?? '';
  const block = /^\s*datasource\s+\w+\s*\{[^}]*/m.exec(nodeFiles.read(join(folder, file)) ?? '')?.[0] ?? '';
  const [, urlEnv, url] = /^\s*url\s*=\s*(?:env\("(\w+)"\)|"(.*?)")/m.exec(block) ?? [];
  return { file, engine: engineNamed(/provider\s*=\s*"(\w+)"/.exec(block)?.[1] ?? ''), urlEnv, url };
}

/** Opens a URL that was written for the application in `folder`. */
export function openUrl(text: string, source: string, folder: string, project: Project): Connection {
  // Prisma up to version 6 starts a relative path from its schema, and Flask from its instance folder.
  // Symfony has a name for the project's own.
  const schema = text.trim().startsWith('file:') ? prismaSource(folder).file : '';
  const bases = [...(schema ? [dirname(schema)] : []), '', 'instance'].map((base) => join(folder, base));
  const connection = urlConnection(text.replace('%kernel.project_dir%', '.'), source, bases);
  if (!('url' in connection)) return connection;
  // A compose service's name means something only inside its network, where a development container is too.
  const [host] = hostAndPort(connection.url.hosts);
  const isInContainer = ['REMOTE_CONTAINERS', 'DEVCONTAINER', 'CODESPACES'].some((name) => process.env[name]);
  if (!/^[\w-]+$/.test(host) || host === 'localhost' || isInContainer) return connection;
  const services = [...new Set([folder, project.root])].flatMap((each) => composeServices(each, project.load));
  const address = services.find(({ name }) => name === host)?.address;
  return address ? { ...connection, url: { ...connection.url, hosts: address } } : connection;
}

function fromVariables(folder: string, project: Project): Candidate[] {
  const prisma = prismaSource(folder);
  const asked = [...usualVariables, ...(prisma.urlEnv ? [prisma.urlEnv] : [])];
  const variables = {
    ...Object.fromEntries(asked.map((name) => [name, process.env[name]])),
    ...dotenvVariables(folder),
  };
  const candidate = (name: string, url: string, urlEnv?: string): Candidate[] => {
    const engine = engineOfUrl(url);
    const source = folder === project.root ? name : `${name} in ${relative(project.root, folder)}`;
    return engine ? [{ engine, source, urlEnv, open: () => openUrl(url, source, folder, project) }] : [];
  };
  const urls = Object.entries(variables).flatMap(([name, url = '']) => {
    const isOtherFile = url.startsWith('file:') && !/DB|DATABASE|SQL/i.test(name) && name !== prisma.urlEnv;
    return isOtherFile || isForTests(name) ? [] : candidate(name, url, name);
  });
  if (urls.length > 0) return urls;
  if (prisma.url) return candidate(prisma.file, prisma.url);
  const rails = railsUrl(folder, project.load);
  if (rails) return candidate(railsFile, rails);
  return urlsFromParts(variables).flatMap(([name, url]) => candidate(name, url));
}

function fromCompose(folder: string, { root, load }: Project): Candidate[] {
  const services = composeServices(folder, load).filter(({ name }) => !isForTests(name));
  return services.map((service) => {
    const source = `the service ${service.name} in ${relative(root, join(folder, service.file))}`;
    return { engine: service.engine, source, open: () => openService(service, source) };
  });
}

function openService({ name, engine, address, login }: Service, source: string): Connection {
  if (address) return { engine, source, url: { engine, ...login, hosts: address, parameters: new Map() } };
  const client = engine === 'postgres' ? 'psql' : 'mysql';
  throw new UserError(
    `No port is published by ${source}. Publish one, or run its own client: docker compose exec -T ${name} ${client}`,
  );
}

function fromFiles(folder: string, { root }: Project): Candidate[] {
  const paths = databaseFolders
    .flatMap((name) => nodeFiles.list(join(folder, name)).map((file) => join(folder, name, file)))
    .filter((path) => /\.(?:db3?|sqlite3?|duckdb|ddb)$/i.test(path) && !isForTests(basename(path)))
    .filter((path) => nodeFiles.kind(path) === 'file');
  const databases = (ifEmpty?: Engine): Candidate[] =>
    paths.flatMap((path) => {
      const engine = engineOfFile(path, ifEmpty);
      const file = relative(root, path);
      return engine ? [{ engine, source: file, file, open: () => fileConnection(file, root) }] : [];
    });
  // A mistyped name leaves an empty file behind, so one counts only where there is no other.
  const filled = databases();
  return filled.length > 0 ? filled : databases('sqlite');
}
