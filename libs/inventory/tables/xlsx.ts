import { strFromU8, unzipSync, zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/node';
import { FILE_BYTES, tooLarge, UnreadableError } from '../findings.js';
import type { Cell, Row } from './cells.js';

const CELLS = 20_000_000;

/** The reader fills in every cell up to the last, so one far corner would cost gigabytes. */
function cellsOf(xml: string): number {
  let [columns, rows] = [1, 0];
  for (const [, letters = '', row] of xml.matchAll(/\br(?:ef)?\s?=\s?["'](?:\w+:)?([A-Z]*)(\d+)["']/g)) {
    columns = Math.max(
      columns,
      [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0),
    );
    rows = Math.max(rows, Number(row));
  }
  return columns * rows;
}

/** Unpacks no more than the archive declares, so that its reader cannot be led past the limits. */
function withinLimits(bytes: Buffer): Buffer {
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
  let cells = 0;
  for (const [name, part] of Object.entries(parts)) {
    if (!name.startsWith('xl/worksheets/') || !name.endsWith('.xml')) continue;
    const xml = strFromU8(part);
    cells += cellsOf(xml.slice(0, Math.max(0, xml.lastIndexOf('sheetData>'))));
  }
  if (cells > CELLS)
    throw new UnreadableError('its sheets span more than 20 million cells; save the one with the hosts as CSV');
  return Buffer.from(zipSync(parts, { level: 0 }));
}

const cellOf = (value: unknown): Cell => (typeof value === 'object' ? ((value as Cell | null) ?? '') : String(value));

export async function readXlsx(bytes: Buffer): Promise<{ sheet: string; rows: Row[] }[]> {
  try {
    const sheets = await readWorkbook(withinLimits(bytes), { trim: false, parseNumber: (number) => ({ number }) });
    return sheets.map(({ sheet, data }) => ({
      sheet,
      rows: data
        .map((cells, index) => ({ line: index + 1, cells: cells.map(cellOf) }))
        .filter(({ cells }) => cells.some((cell) => cell !== '')),
    }));
  } catch (error) {
    if (error instanceof UnreadableError) throw error;
    throw new UnreadableError('it is a damaged workbook; open it, and save it again as xlsx or CSV');
  }
}
