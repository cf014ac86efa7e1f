import { strFromU8, strToU8, type Unzipped, unzipSync, zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/node';
import { FILE_BYTES, tooLarge, UnreadableError } from '../findings.js';
import type { Cell, Row } from './cells.js';

const CELLS = 20_000_000;

const columnNumber = (letters = ''): number =>
  [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);

/**
 * Counts the cells up to the last one. The xlsx library allocates them all, so one distant cell could cost gigabytes.
 */
function cellsOf(xml: string): number {
  let [columns, rows] = [1, 0];
  const data = xml.slice(0, Math.max(0, xml.lastIndexOf('sheetData')));
  for (const [, letters, row] of data.matchAll(/\br(?:ef)?\s*=\s*["'](?:\w+:)?([A-Z]*)(\d+)["']/g)) {
    columns = Math.max(columns, columnNumber(letters));
    rows = Math.max(rows, Number(row));
  }
  return columns * rows;
}

/** Unpacks no more than the archive's declared sizes, so that a zip bomb cannot exceed the limits. */
function unpack(bytes: Buffer): Unzipped {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (!/\.(xml|rels)$/.test(name)) return false;
      if ((size += originalSize) > FILE_BYTES) throw tooLarge('unpacked, it is');
      return true;
    },
  });
  if (!parts['xl/workbook.xml'])
    throw new UnreadableError('it is a zip archive, but no xlsx workbook; save it as xlsx or CSV');
  return parts;
}

const attributeOf = (tag: string, name: string): string | undefined =>
  new RegExp(`\\s${name}="([^"]*)"`).exec(tag)?.[1];

/** The name of each sheet's part, in the order of the sheets. */
function sheetParts(parts: Unzipped): string[] {
  const tags = (part: string, pattern: RegExp): string[] =>
    strFromU8(parts[part] ?? new Uint8Array()).match(pattern) ?? [];
  const links = tags('xl/_rels/workbook.xml.rels', /<(\w+:)?Relationship\s[^<>]*/g);
  const targets = new Map(links.map((link) => [attributeOf(link, 'Id'), attributeOf(link, 'Target')]));
  return tags('xl/workbook.xml', /<(\w+:)?sheet\s[^<>]*/g).flatMap((sheet) => {
    const target = targets.get(attributeOf(sheet, '\\w+:id')) ?? '';
    return target.includes('chartsheets/') ? [] : target.startsWith('/') ? target.slice(1) : `xl/${target}`;
  });
}

/** Copies a merged cell's value, such as a rack or a status, to every row that it spans. */
function fillMerged(data: unknown[][], xml: string): void {
  let filled = 0;
  for (const [, letters, first, last] of xml.matchAll(/mergeCell ref="([A-Z]{1,3})(\d+):\1(\d+)"/g)) {
    const column = columnNumber(letters) - 1;
    for (const row of data.slice(Number(first), Number(last))) {
      if (++filled > CELLS) throw new Error('merged cells overlap');
      if (column < row.length && row.some((cell) => cell !== null))
        row[column] = data[Number(first) - 1]?.[column] ?? null;
    }
  }
}

const cellOf = (value: unknown): Cell => (typeof value === 'object' ? ((value as Cell | null) ?? '') : String(value));

export async function readXlsx(bytes: Buffer): Promise<{ sheet: string; rows: Row[] }[]> {
  try {
    const parts = unpack(bytes);
    let cells = 0;
    const tails = sheetParts(parts).map((name) => {
      const xml = strFromU8(parts[name] ?? new Uint8Array());
      cells += cellsOf(xml);
      if (cells > CELLS)
        throw new UnreadableError('its sheets span more than 20 million cells; save the one with the hosts as CSV');
      // The reader would give #REF! as an empty cell.
      if (xml.includes(' t="e"')) parts[name] = strToU8(xml.replaceAll(' t="e"', ' t="str"'));
      return xml.includes('mergeCell') ? xml.slice(xml.lastIndexOf('sheetData')) : '';
    });
    const archive = Buffer.from(zipSync(parts, { level: 0 }));
    const sheets = await readWorkbook(archive, { trim: false, parseNumber: (number) => ({ number }) });
    return sheets.map(({ sheet, data }, at) => {
      fillMerged(data, tails[at] ?? '');
      const rows = data.map((row, index) => ({ line: index + 1, cells: row.map(cellOf) }));
      return { sheet, rows: rows.filter((row) => row.cells.some((cell) => cell !== '')) };
    });
  } catch (error) {
    if (error instanceof UnreadableError) throw error;
    throw new UnreadableError('it is a damaged workbook; open it, and save it again as xlsx or CSV');
  }
}
