import type { Reader, Rows } from './rows.ts';

// The CSV and XML libraries hand over a cell only when it is whole, and one cell can be a gigabyte.

const longestKept = 64 * 1024;

/** `pattern` also matches an escape that the text's end cut short, for which `decode` gives undefined. */
interface Escapes {
  pattern: RegExp;
  decode(escaped: string): string | undefined;
}

const entities: Record<string, string> = { '&lt;': '<', '&gt;': '>', '&amp;': '&', '&quot;': '"' };
const xmlEscapes: Escapes = { pattern: /&\w*(?:;|$)/g, decode: (escaped) => entities[escaped] };
const unistrEscapes: Escapes = {
  pattern: /\\(?:\\|u[\da-f]{4}|[u\da-f]{0,4}$)/g,
  decode(escaped) {
    if (escaped === '\\\\') return '\\';
    return escaped.length === 6 ? String.fromCharCode(Number.parseInt(escaped.slice(2), 16)) : undefined;
  },
};

/** The decoded text, and the start of an escape at its end. */
function decoded(text: string, escapes: Escapes | undefined): [text: string, unfinished: string] {
  if (!escapes) return [text, ''];
  let unfinished = '';
  const result = text.replace(escapes.pattern, (escaped) => {
    const character = escapes.decode(escaped);
    if (character === undefined) unfinished = escaped;
    return character ?? '';
  });
  return [result, unfinished];
}

/** Hands on the text of a cell once it is long. Returns what is still to be kept. */
function spilled(text: string, escapes: Escapes | undefined, rows: Rows): string {
  if (text.length < longestKept) return text;
  const [piece, unfinished] = decoded(text, escapes);
  rows.piece(piece);
  return unfinished;
}

/** Reads comma-separated rows under a header. `plainValue` gives the value of a cell that has no quotes. */
function delimitedReader(rows: Rows, quote: string, plainValue: (text: string) => string | null): Reader {
  const special = new RegExp(`[${quote},\\r\\n]`, 'g');
  let state: 'plain' | 'quoted' | 'closed' = 'plain';
  let escapes: Escapes | undefined;
  let text = '';
  let isHeader = true;

  function openQuote(): void {
    // sqlite3 writes a blob as X'00ff' and, from 3.50, text with control characters as unistr('a\u000a').
    if (state === 'closed') text += quote;
    else if (text === 'unistr(') [text, escapes] = ['', unistrEscapes];
    else if (text) text = '0x';
    state = 'quoted';
  }

  function endCell(endsRow: boolean): void {
    const value = state === 'plain' ? plainValue(text) : decoded(text, escapes)[0];
    if (isHeader) rows.column(value ?? '');
    else rows.cell(value);
    if (endsRow && !isHeader) rows.endRow();
    isHeader &&= !endsRow;
    state = 'plain';
    text = '';
    escapes = undefined;
  }

  return (chunk) => {
    for (let position = 0; position < chunk.length; ) {
      special.lastIndex = position;
      const found = state === 'quoted' ? chunk.indexOf(quote, position) : (special.exec(chunk)?.index ?? -1);
      const end = found < 0 ? chunk.length : found;
      if (state !== 'closed') text += chunk.slice(position, end);
      position = end + 1;
      if (found < 0) break;
      if (state === 'quoted') state = 'closed';
      else if (chunk[end] === quote) openQuote();
      else if (chunk[end] !== '\r') endCell(chunk[end] === '\n');
    }
    if (!isHeader) text = spilled(text, escapes, rows);
  };
}

export function csvReader(rows: Rows, nullText: string): Reader {
  return delimitedReader(rows, '"', (text) => (text === nullText ? null : text));
}

/** sqlite3's quote mode, the only one that keeps NULL, text and blobs apart. Older versions write 0.1 with 20 digits. */
export function sqliteReader(rows: Rows): Reader {
  return delimitedReader(rows, "'", (text) => {
    if (text === 'NULL') return null;
    return text.length > 17 && text.includes('.') ? String(Number(text)) : text;
  });
}

/** The mysql client's XML, the only format in which NULL differs from the text 'NULL'. */
export function xmlReader(rows: Rows): Reader {
  const tag = /<field name="([^"]*)"( xsi:nil="true" \/)?>|<\/row>/g;
  let unread = '';
  let text: string | undefined;
  let isFirstRow = true;
  return (chunk) => {
    const input = unread + chunk;
    unread = '';
    for (let position = 0; ; ) {
      if (text !== undefined) {
        const end = input.indexOf('<', position);
        text += input.slice(position, end < 0 ? undefined : end);
        if (end < 0) {
          text = spilled(text, xmlEscapes, rows);
          return;
        }
        rows.cell(decoded(text, xmlEscapes)[0]);
        text = undefined;
        position = end;
      }
      tag.lastIndex = position;
      const [found, name, isNull] = tag.exec(input) ?? [];
      if (!found) {
        unread = input.slice(Math.max(position, input.lastIndexOf('<')));
        return;
      }
      position = tag.lastIndex;
      if (name === undefined) {
        rows.endRow();
        isFirstRow = false;
        continue;
      }
      if (isFirstRow) rows.column(decoded(name, xmlEscapes)[0]);
      if (isNull) rows.cell(null);
      else text = '';
    }
  };
}
