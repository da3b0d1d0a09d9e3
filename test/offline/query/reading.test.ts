import fc from 'fast-check';
import { expect, it } from 'vitest';
import { isHidden, parseHidden } from '../../../scripts/db/hidden-columns.ts';
import { markReader } from '../../../scripts/db/query/marks.ts';
import { csvReader, sqliteReader, xmlReader } from '../../../scripts/db/query/readers.ts';

const words = (text) => text.trim().split(/\s+/);

it.each(
  words(`password passwordHash hashed_password password_digest encrypted_password rolpassword user_pass pwd hash password_salt
  token reset_token accessToken refresh_token_enc client_secret otp_secret api_key APIKey secret_key private_key
  authentication_string password:1 max(u.password) recovery_codes`),
)('hides %s', (name) => expect(isHidden(name, [], [])).toBe(true));

it.each(
  words(`token_count with_password users_without_password missing_token input_tokens cost_per_token token_type token_expires_at sort_key primary_key customer_key idempotency_key key
  keyword monkey hashtag commit_hash txHash password_changed_at has_password must_change_password count(password) secretary
  passenger basalt`),
)('shows %s', (name) => expect(isHidden(name, [], [])).toBe(false));

it('hides a configured column wherever its table is named', () => {
  const configured = parseHidden(['public.Users.email', 'ssn']);
  const hides = (name, ...tables) => isHidden(name, tables, configured);
  expect([hides('EMAIL', 'users'), hides('email:1', 'users'), hides('ssn'), hides('key', 'api_keys')]).not.toContain(
    false,
  );
  expect([hides('email', 'shops'), hides('email_sent', 'users'), hides('key', 'settings')]).not.toContain(true);
});

const awkward = fc.constantFrom(...'"\',\n\r<>&\\;é ', 'NULL', '&lt;', '\\u000a', 'x'.repeat(70_000));
const cell = fc.option(fc.array(awkward, { maxLength: 5 }).map((parts) => parts.join('')));
const table = fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 3 });
const quoted = (text, quote) => quote + text.replaceAll(quote, quote + quote) + quote;
const lines = (rows, write) => [['a', 'b'], ...rows].map((row) => `${row.map(write)}\n`).join('');
const escaped = (text) =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;').replaceAll('"', '&quot;');
const field = (text, index) =>
  `\t<field name="${'ab'[index]}"${text === null ? ' xsi:nil="true" />' : `>${escaped(text)}</field>`}\n`;
const unistr = (text) => `unistr(${quoted(text.replaceAll('\\', '\\\\').replaceAll('\n', '\\u000a'), "'")})`;

/** Feeds text in chunks that are tiny where anything happens. */
function feed(read, text, size) {
  for (const chunk of text.match(new RegExp(`x{100,}|[^]{1,${size}}`, 'g'))) read(chunk);
}

it.each([
  [
    'CSV',
    (rows) => csvReader(rows, 'nil'),
    (rows) => lines(rows, (text) => (text === null ? 'nil' : quoted(text, '"'))),
  ],
  ['old sqlite3', sqliteReader, (rows) => lines(rows, (text) => (text === null ? 'NULL' : quoted(text, "'")))],
  ['new sqlite3', sqliteReader, (rows) => lines(rows, (text) => (text === null ? 'NULL' : unistr(text)))],
  [
    'XML',
    xmlReader,
    (rows) => `<resultset statement="">\n${rows.map((row) => `<row>\n${row.map(field).join('')}</row>\n`).join('')}`,
  ],
])('reads %s back exactly, wherever the chunks end', (_, reader, write) => {
  const property = fc.property(table, fc.integer({ min: 1, max: 9 }), (rows, size) => {
    const found = { columns: [], rows: [] };
    let [row, start] = [[], ''];
    const read = reader({
      column: (name) => found.columns.push(name),
      piece: (text) => (start += text),
      cell(text) {
        row.push(text === null ? null : start + text);
        start = '';
      },
      endRow: () => found.rows.push(row.splice(0)),
    });
    feed(read, write(rows), size);
    expect(found).toEqual({ columns: ['a', 'b'], rows });
  });
  fc.assert(property, { numRuns: 150 });
});

it.each([1, 2, 3, 100])('splits output at its marks, in chunks of %i', (size) => {
  let output = '';
  const read = markReader(
    'Zword',
    (index) => (output += `[${index}]`),
    (text) => (output += text),
  );
  feed(read, 'Zword0\nZw Z\nZword0 in a history\nZword12 LIMIT 0\nlast\n', size);
  expect(output).toBe('[0]Zw Z\nZword0 in a history\n[12]last\n');
});
