import type { Column } from './table.js';
import { plainLines, unicodeEscape } from './text.js';

/**
 * Control characters that JSON.stringify does not escape. They occur only in strings, where an escape is equivalent.
 */
const UNESCAPED = /[\u007f-\u009f]/g;

export const toJson = (value: unknown, indent = 2): string =>
  `${JSON.stringify(value, undefined, indent).replace(UNESCAPED, unicodeEscape)}\n`;

export async function toYaml(value: unknown): Promise<string> {
  const { dump } = await import('js-yaml');
  return dump(value, { lineWidth: -1, noRefs: true, skipInvalid: true });
}

export async function toCsv<T>(rows: readonly T[], columns: readonly Column<T>[], header = true): Promise<string> {
  const { stringify } = await import('csv-stringify/sync');
  const records = rows.map((row) => columns.map(({ value }) => value(row)));
  return stringify(header ? [columns.map(({ title }) => title), ...records] : records, {
    escape_formulas: true,
    cast: {
      string: plainLines,
      boolean: String,
      number: (value) => ({ value: String(value), escape_formulas: false }),
    },
  });
}
