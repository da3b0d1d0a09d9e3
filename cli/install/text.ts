import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readFileSync, statSync } from 'node:fs';
import { UserError } from '../../hooks/model/user-error.ts';
import { join } from '../../hooks/paths/paths.ts';
import { packageRoot } from '../context.ts';

/** A file's text with its BOM, so that writing it back gives the same bytes. Undefined if there is no file. */
export function readExact(path: string): string | undefined {
  if (!lstatSync(path, { throwIfNoEntry: false })) return undefined;
  if (!existsSync(path)) throw new UserError(`${path} is a broken symlink. Repair or remove it.`);
  if (!statSync(path).isFile()) throw new UserError(`${path} is not a file. Move it away.`);
  const bytes = readFileSync(path);
  if (!isUtf8(bytes) || bytes.includes(0)) throw new UserError(`${path}: not UTF-8 text. Save it as UTF-8.`);
  return bytes.toString();
}

export function splitBom(text: string): [bom: string, rest: string] {
  return text.startsWith('\uFEFF') ? ['\uFEFF', text.slice(1)] : ['', text];
}

export const lineEnd = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');

/** Blind to line ends, which git may convert in a clone. */
export function fingerprint(text: string): string {
  return createHash('sha256').update(text.replaceAll('\r\n', '\n')).digest('hex');
}

export const isOlder = (one: string, other: string): boolean => one.localeCompare(other, 'en', { numeric: true }) < 0;

/** Fills the `{{name}}` slots of a file in templates/. */
export function template(name: string, slots: Record<string, string> = {}): string {
  const source = readFileSync(join(packageRoot, 'templates', name), 'utf8');
  return source.replace(/\{\{(\w+)\}\}/g, (slot, key: string) => slots[key] ?? slot);
}
