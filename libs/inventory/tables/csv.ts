import { CsvError, type Options, parse } from 'csv-parse/sync';
import { UnreadableError } from '../findings.js';
import type { Row } from './cells.js';
import { findHeader, type Header, HEADER_WITHIN } from './columns.js';

const DELIMITERS = [',', ';', '\t', '|'];
const SAMPLE = 256 * 1024;
const RECORD_BYTES = 1024 * 1024;

function rowsOf(text: string, delimiter: string, more: Options = {}): Row[] {
  const rows: Row[] = [];
  let line = 1;
  try {
    parse(text, {
      delimiter,
      record_delimiter: '\n',
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
      max_record_size: RECORD_BYTES,
      ...more,
      on_record(cells: string[], { lines }) {
        if (cells.some((cell) => cell.trim() !== '')) rows.push({ line, cells });
        line = lines + 1;
        return null;
      },
    } as Options);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // The parser's own message quotes the row.
    const cause =
      error.code === 'CSV_MAX_RECORD_SIZE' ? 'a row is longer than 1 MiB' : 'a quote is opened here and not closed';
    throw new UnreadableError(cause, line);
  }
  return rows;
}

/** The delimiter under which the start of the text has the best header, if it has one under any. */
export function sniffTable(
  text: string,
  map?: Record<string, string>,
): { delimiter: string; header: Header } | undefined {
  const declared = /^"?sep=(.)"?[,;\t]*\n/i.exec(text)?.[1];
  let best: ReturnType<typeof sniffTable>;
  for (const delimiter of declared ? [declared] : DELIMITERS) {
    const sample = rowsOf(text.slice(0, SAMPLE), delimiter, {
      skip_records_with_error: true,
      to_line: 4 * HEADER_WITHIN,
    });
    const header = findHeader(sample, map);
    if (header && header.known > (best?.header.known ?? 0)) best = { delimiter, header };
  }
  return best;
}

export const readCsv = (text: string, delimiter: string): Row[] => rowsOf(text, delimiter);
