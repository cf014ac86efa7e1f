/** SQL with its values. One text always has one name, so a connection prepares it once. */
export interface Statement {
  name?: string;
  text: string;
  values?: unknown[];
}

type Cell = string | number | boolean | null | undefined;

/** Each column's SQL type, and how to get it from a row. */
export type Columns<R> = Record<string, readonly [type: string, cell: (row: R) => Cell]>;

export const ROWS_PER_STATEMENT = 2000;
const TEXT_OID = 25;

/** A `text[]` in Postgres's binary form, which needs no escaping on this side and no parsing on that. */
export function textArray(cells: readonly Cell[]): Buffer {
  const texts = cells.map((cell) => (cell === null || cell === undefined ? undefined : String(cell)));
  let size = 20;
  for (const text of texts) size += 4 + (text === undefined ? 0 : Buffer.byteLength(text));
  const buffer = Buffer.allocUnsafe(size);
  let at = 0;
  // One dimension, may have nulls, of text, this long, counted from one.
  for (const word of [1, 1, TEXT_OID, texts.length, 1]) at = buffer.writeInt32BE(word, at);
  for (const text of texts) {
    const length = text === undefined ? -1 : buffer.write(text, at + 4);
    at = buffer.writeInt32BE(length, at) + Math.max(0, length);
  }
  return buffer;
}

export function* chunksOf<T>(items: Iterable<T>, size = ROWS_PER_STATEMENT): Generator<T[]> {
  let chunk: T[] = [];
  for (const item of items) {
    if (chunk.push(item) < size) continue;
    yield chunk;
    chunk = [];
  }
  if (chunk.length > 0) yield chunk;
}

export type SetStatement<R> = (rows: Iterable<R>) => Iterable<Statement>;

/** Set-based SQL over any number of rows. `text` gets a query that gives them, with these columns. */
export function overRows<R>(name: string, columns: Columns<R>, text: (rows: string) => string): SetStatement<R> {
  const entries = Object.entries(columns);
  const casts = entries.map(([column, [type]]) => `"${column}"::${type} as "${column}"`);
  const arrays = entries.map((_, index) => `$${index + 1}::text[]`);
  const names = entries.map(([column]) => `"${column}"`);
  const statement = text(`select ${casts.join(', ')} from unnest(${arrays.join(', ')}) as given (${names.join(', ')})`);
  return function* (rows) {
    for (const chunk of chunksOf(rows)) {
      yield { name, text: statement, values: entries.map(([, [, cell]]) => textArray(chunk.map(cell))) };
    }
  };
}

export const insertInto = <R>(table: string, columns: Columns<R>, onConflict = ''): SetStatement<R> =>
  overRows(
    `insert ${table}`,
    columns,
    (rows) => `insert into ${table} ("${Object.keys(columns).join('", "')}") ${rows} ${onConflict}`,
  );
