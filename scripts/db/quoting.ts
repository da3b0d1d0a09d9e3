import type { Engine } from '../../hooks/model/engines.ts';

export function quoteName(name: string, engine: Engine): string {
  const quote = engine === 'mysql' ? '`' : '"';
  return quote + name.replaceAll(quote, quote + quote) + quote;
}

/** Servers differ on what a backslash means, so text with one takes a form that means the same in both modes. */
export function quoteText(text: string, engine: Engine): string {
  const quoted = `'${text.replaceAll("'", "''")}'`;
  if (!text.includes('\\')) return quoted;
  if (engine === 'mysql') return `_utf8mb4 X'${Buffer.from(text).toString('hex')}'`;
  return engine === 'postgres' ? `E${quoted.replaceAll('\\', '\\\\')}` : quoted;
}
