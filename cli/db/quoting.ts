import type { Engine } from '../../hooks/model/engines.ts';

export function quoteName(name: string, engine: Engine): string {
  const quote = engine === 'mysql' ? '`' : '"';
  return quote + name.replaceAll(quote, quote + quote) + quote;
}

/** PostgreSQL reads the E form the same way in both backslash modes. */
export function quoteText(text: string, engine: 'postgres' | 'sqlite'): string {
  const quoted = `'${text.replaceAll("'", "''")}'`;
  return engine === 'postgres' && text.includes('\\') ? `E${quoted.replaceAll('\\', '\\\\')}` : quoted;
}
