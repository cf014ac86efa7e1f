import { arrayOf, type Cell, isElementType } from './arrays.js';

/** SQL with its values. One text always has one name, so a connection prepares it once. */
export interface Statement {
  name?: string;
  text: string;
  values?: (Cell | Buffer)[];
}

/** Each column's SQL type, and how to get it from a row. */
export type Columns<R> = Record<string, readonly [type: string, cell: (row: R) => Cell]>;

const ROWS_PER_STATEMENT = 512;

export function* chunksOf<T>(items: Iterable<T>, size = ROWS_PER_STATEMENT): Generator<T[]> {
  let chunk: T[] = [];
  for (const item of items) {
    if (chunk.push(item) < size) continue;
    yield chunk;
    chunk = [];
  }
  if (chunk.length > 0) yield chunk;
}

function* chunked<R>(rows: Iterable<R>, statementOf: (chunk: R[]) => Statement): Generator<Statement> {
  for (const chunk of chunksOf(rows)) yield statementOf(chunk);
}

export type SetStatement<R> = (rows: Iterable<R>) => Iterable<Statement>;

/** Set-based SQL over any number of rows. `text` gets a query that gives them, with these columns. */
export function overRows<R>(name: string, columns: Columns<R>, text: (rows: string) => string): SetStatement<R> {
  const entries = Object.entries(columns).map(([column, [type, cell]]) => {
    return { column, type, cell, sentAs: isElementType(type) ? type : 'text' };
  });
  // In the list of a select the arrays are read in step, where a `from` would first copy each into a table.
  const list = entries.map(({ column, type, sentAs }, n) => `unnest($${n + 1}::${sentAs}[])::${type} as "${column}"`);
  const statement = text(`select ${list.join(', ')}`);
  const statementOf = (chunk: R[]): Statement => ({
    name,
    text: statement,
    values: entries.map(({ sentAs, cell }) => arrayOf(sentAs, chunk, cell)),
  });
  // Most batches have no rows for most tables.
  return (rows) => (Array.isArray(rows) && rows.length === 0 ? [] : chunked(rows, statementOf));
}

export const insertInto = <R>(table: string, columns: Columns<R>, onConflict = ''): SetStatement<R> =>
  overRows(
    `insert ${table}`,
    columns,
    (rows) => `insert into ${table} ("${Object.keys(columns).join('", "')}") ${rows} ${onConflict}`,
  );

const joinedTexts = new Map<string, string>();

/** Named writes to different tables as one statement. None sees what another writes, and the last gives the rows. */
export function together(parts: readonly Statement[]): Statement {
  const name = parts.map((part) => part.name).join(', ');
  if (!joinedTexts.has(name)) {
    let before = 0;
    const texts = parts.map(({ text, values = [] }) => {
      const renumbered = text.replace(/\$(\d+)/g, (_, n: string) => `$${Number(n) + before}`);
      before += values.length;
      return renumbered;
    });
    const last = texts.pop()!;
    const others = texts.map((text, n) => `part${n} as (${text})`).join(', ');
    joinedTexts.set(name, others ? `with ${others} ${last}` : last);
  }
  const values: Statement['values'] = [];
  for (const part of parts) values.push(...(part.values ?? []));
  return { name, text: joinedTexts.get(name)!, values };
}
