import stringWidth from 'fast-string-width';
import { plain } from './text.js';

export type Cell = string | number | boolean | undefined;

export interface Column<T> {
  /** In lower case; a table shows it in capitals. */
  title: string;
  value: (row: T) => Cell;
  /** What a table shows instead of the value, such as an age for a time. */
  shown?: (row: T) => Cell;
  /** Only with `-o wide` and `-o csv`. */
  wide?: boolean;
}

/** Aligns cells by their width in a terminal, and escapes their control characters. */
export function align(rows: readonly (readonly Cell[])[]): string[] {
  const measured = rows.map((row) =>
    row.map((cell) => plain(String(cell ?? ''))).map((text) => ({ text, width: stringWidth(text) })),
  );
  const widths: number[] = [];
  for (const row of measured) row.forEach(({ width }, at) => (widths[at] = Math.max(widths[at] ?? 0, width)));
  return measured.map((row) =>
    row
      .map(({ text, width }, at) => (at === row.length - 1 ? text : text + ' '.repeat((widths[at] ?? width) - width)))
      .join('  ')
      .trimEnd(),
  );
}

export function table<T>(rows: readonly T[], columns: readonly Column<T>[]): string[] {
  const cell = (row: T, { value, shown = value }: Column<T>): Cell => {
    const content = shown(row);
    return content === undefined || content === '' ? '-' : content;
  };
  return align([
    columns.map(({ title }) => title.toUpperCase()),
    ...rows.map((row) => columns.map((column) => cell(row, column))),
  ]);
}
