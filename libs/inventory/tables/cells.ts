import { isBlank, isScientific, trimmed } from '../values/text.js';

/** Keeps a workbook's number and date types, because a conversion to them may have damaged the value. */
export type Cell = string | { number: string } | Date;

export interface Row {
  line: number;
  cells: Cell[];
}

export const rawText = (cell: Cell | undefined = ''): string =>
  typeof cell === 'string' ? cell : cell instanceof Date ? String(cell) : cell.number;

/** Text that a spreadsheet, a terminal or the reader would alter is written as a JSON string. */
export const needsQuoting = (text: string): boolean =>
  isBlank(text) || isScientific(text) || text !== trimmed(text) || /^["'=+@#-]|[\p{C}\u2028\u2029]/u.test(text);

/** A cell's text, or undefined if it is blank or a placeholder such as N/A. */
export function cellText(cell: Cell | undefined): string | undefined {
  const text = trimmed(rawText(cell));
  if (isBlank(text)) return undefined;
  // `="007"` and `'007` are how people stop a spreadsheet from making a number.
  if (/^'[^']+$/.test(text)) return text.slice(1);
  if (!/^=?".*"$/s.test(text)) return text;
  try {
    return JSON.parse(text.replace(/^=/, '')) as string;
  } catch {
    return text;
  }
}

/** A, B, … Z, AA, … */
export const columnLetters = (index: number): string =>
  (index >= 26 ? columnLetters(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
