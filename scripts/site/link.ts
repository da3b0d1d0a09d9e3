import type { LoadPart } from './parts.ts';

/** Gives the exports of one piece of a part. The first piece is the part's own entry. */
type Use = (part: string, index: number) => unknown;

/** What a part's file exports. tools/pack.ts writes it. */
export type PackedPart = (use: Use, require: unknown) => (() => unknown)[];

/** Joins the parts, which share code with each other. Each file is opened, and each piece run, once and on need. */
export function link(open: (part: string) => PackedPart, require?: unknown): LoadPart & Use {
  const parts = new Map<string, { pieces: (() => unknown)[]; exports: unknown[] }>();
  function use(name: string, index = 0): never {
    const part = parts.get(name) ?? { pieces: open(name)(use, require), exports: [] };
    parts.set(name, part);
    part.exports[index] ??= part.pieces[index]?.();
    return part.exports[index] as never;
  }
  return use;
}
