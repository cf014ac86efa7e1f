import { once } from 'node:events';
import { toCsv, toJson, toYaml } from './formats.js';
import { note } from './progress.js';
import { type Column, table } from './table.js';
import { plain } from './text.js';

export const formats = ['table', 'wide', 'json', 'yaml', 'csv'] as const;
export type Format = (typeof formats)[number];

/** Writes to standard output as it is, and waits for a slow reader. */
export async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** Writes lines for people, with control characters made visible. */
export const writeLines = (lines: readonly string[]): Promise<void> =>
  write(lines.map((line) => `${plain(line)}\n`).join(''));

export interface View<T> {
  /** For `-o csv`, and for the table unless there are `lines`. */
  rows?: readonly T[];
  columns?: readonly Column<T>[];
  /** What people see instead of a table. */
  lines?: readonly string[];
  /** Said on standard error in place of a table without rows. */
  empty?: string;
}

const FIELD_COLUMNS: Column<[string, unknown]>[] = [
  { title: 'field', value: ([name]) => name },
  { title: 'value', value: ([, value]) => (typeof value === 'string' ? value : JSON.stringify(value)) },
];

/** Prints results in the format that `-o` asks for. */
export class Printer {
  constructor(readonly format: Format) {}

  get isForPeople(): boolean {
    return this.format === 'table' || this.format === 'wide';
  }

  /** JSON and YAML show `result` itself; the other formats show the view, or else the result's fields. */
  async result<T>(result: object, { rows = [], columns, lines, empty }: View<T> = {}): Promise<void> {
    if (this.format === 'json') return write(toJson(result));
    if (this.format === 'yaml') return write(await toYaml(result));
    if (this.isForPeople && lines) return writeLines(lines);
    if (!columns) return this.result(result, { rows: Object.entries(result), columns: FIELD_COLUMNS });
    if (this.format === 'csv') return write(await toCsv(rows, columns));
    if (rows.length === 0 && empty) return note(empty);
    return writeLines(this.table(rows, columns));
  }

  table<T>(rows: readonly T[], columns: readonly Column<T>[]): string[] {
    const shown = columns.filter(({ wide }) => !wide || this.format === 'wide');
    return table(rows, shown);
  }
}
