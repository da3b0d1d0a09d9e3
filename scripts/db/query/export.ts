import { closeSync, lstatSync, mkdirSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { UserError } from '../../../hooks/model/user-error.ts';
import { counted } from '../../../hooks/model/wording.ts';
import { realPathOf } from '../../../hooks/paths/locate.ts';
import { dirname, isInside, join, resolve } from '../../../hooks/paths/paths.ts';
import { printable } from '../../../hooks/report/redact.ts';
import { nodeFiles } from '../../site/node-files.ts';
import { randomWord } from '../login/login.ts';
import { type Plan, protocols } from './protocols.ts';
import { hiding, type Rows } from './rows.ts';
import type { Session } from './session.ts';
import type { Step } from './steps.ts';

const chunkBytes = 1024 * 1024;

/** Where `--export FILE` goes. A relative path starts from `folder`, unless from `cwd` it already leads there. */
export function exportPath(file: string, folder: string, cwd: string): string {
  const realFolder = realPathOf(folder, nodeFiles);
  const path = [cwd, folder]
    .map((base) => realPathOf(resolve(base, file), nodeFiles))
    .find((each) => isInside(dirname(each), realFolder));
  if (!path) throw new UserError(printable(`${file} is outside ${folder}, the only folder for results.`));
  if (!/\.csv$/i.test(path)) throw new UserError('--export writes CSV, so the name must end in .csv.');
  if (lstatSync(path, { throwIfNoEntry: false })) throw new UserError(printable(`${path} exists. Choose a new name.`));
  return path;
}

/** Writes the whole result of the one query among the steps, and returns a line that says so. */
export async function exportResult(
  session: Session,
  { steps, isolation }: Plan,
  path: string,
  isHidden: (column: string, step: Step) => boolean,
): Promise<string> {
  const [query, ...others] = steps.filter(({ kind }) => kind !== 'setting');
  if (!query || query.kind === 'text' || others.length > 0) throw new UserError('--export takes exactly one query.');
  const spool = openSpool(path);
  try {
    const csv = csvWriter((text) => writeFileSync(spool, text));
    const { engine } = session.connection;
    const run = (each: Step[], rows: Rows): Promise<void> => {
      const receiver = { read: protocols[engine].reader(rows), hasEnough: () => false, end: csv.flush };
      return session.run({ steps: each, isolation }, ({ kind }) => (kind === 'setting' ? undefined : receiver));
    };
    await run(
      steps,
      hiding(csv, (column) => isHidden(column, query)),
    );
    // Neither mysql nor sqlite3 names the columns of an empty result, so this asks for one row of NULLs.
    if (csv.columns.length === 0 && query.kind === 'query') {
      const text = `SELECT result.* FROM (SELECT 1) AS one LEFT JOIN (\n${query.text}\n) AS result ON 1 = 0`;
      const namesOnly = { column: csv.column, piece() {}, cell() {}, endRow() {} };
      await run(
        steps.map((step) => (step === query ? { ...step, text } : step)),
        namesOnly,
      );
    }
    publish(path, `${csv.columns.map(csvCell).join(',')}\n`, spool);
    const hidden = csv.columns.filter((column) => isHidden(column, query));
    const note = hidden.length > 0 ? `, with ${hidden.join(', ')} hidden` : '';
    return printable(`Wrote ${counted(csv.written(), 'row')} to ${path}${note}.`);
  } finally {
    closeSync(spool);
  }
}

/** A file without a name, on the same disk, so that nothing is left if the query fails or we are killed. */
function openSpool(path: string): number {
  let folder = dirname(path);
  while (!nodeFiles.kind(folder)) folder = dirname(folder);
  const file = join(folder, `.hookrail-${randomWord()}`);
  const descriptor = openSync(file, 'wx+', 0o600);
  rmSync(file);
  return descriptor;
}

function publish(path: string, header: string, spool: number): void {
  mkdirSync(dirname(path), { recursive: true });
  const file = openSync(path, 'wx');
  try {
    writeFileSync(file, header);
    const buffer = Buffer.allocUnsafe(chunkBytes);
    for (let position = 0, length = 1; length > 0; position += length) {
      length = readSync(spool, buffer, 0, chunkBytes, position);
      writeFileSync(file, buffer.subarray(0, length));
    }
  } catch (error) {
    rmSync(path);
    throw error;
  } finally {
    closeSync(file);
  }
}

const doubled = (text: string): string => text.replaceAll('"', '""');

/** NULL is nothing, and an empty text is a pair of quotes. */
function csvCell(text: string | null): string {
  if (text === null) return '';
  return /^$|[",\r\n]/.test(text) ? `"${doubled(text)}"` : text;
}

/** Writes the rows. The header is only known after the first of them, so it is kept apart. */
function csvWriter(write: (text: string) => void): Rows & { columns: string[]; written(): number; flush(): void } {
  const columns: string[] = [];
  let pending = '';
  let separator = '';
  let isInsideCell = false;
  let written = 0;

  function flush(): void {
    write(pending);
    pending = '';
  }

  return {
    columns,
    written: () => written,
    flush,
    column: (name) => columns.push(name),
    piece(text) {
      pending += (isInsideCell ? '' : `${separator}"`) + doubled(text);
      isInsideCell = true;
      flush();
    },
    cell(text) {
      pending += isInsideCell ? `${doubled(text ?? '')}"` : separator + csvCell(text);
      isInsideCell = false;
      separator = ',';
    },
    endRow() {
      pending += '\n';
      separator = '';
      written++;
      if (pending.length > chunkBytes / 16) flush();
    },
  };
}
