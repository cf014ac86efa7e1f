import { type Findings, type RawEntry, UnreadableError } from '../findings.js';
import {
  BadValue,
  unknownStatusIn,
  isBlank,
  isScientific,
  lostDigits,
  plainKey,
  quoted,
  trimmed,
} from '../values/text.js';
import { type Cell, cellText, columnLetters, rawText, type Row } from './cells.js';
import { type Column, type Header, STATUS_TARGETS, type Target } from './columns.js';
import { fill } from './fill.js';

/** A MAC or an IP address is no title. */
const ADDRESS = /([\da-f]{2}[:-]){5}[\da-f]{2}|\d{1,3}(\.\d{1,3}){3}/i;

export const noHeader = (firstRow = ''): UnreadableError =>
  new UnreadableError(
    ADDRESS.test(firstRow)
      ? 'the file needs a header row: its first row is a host. Add one that names the columns, such as name,bmc,mac'
      : 'no row has a column of host names, such as "name" or "hostname". If it has another title, say: --map TITLE=name',
  );

const TOTAL = /^((grand |sub)?totals?|sum|summe|gesamt)( .*|:)?$/i;

function checkIntact(cell: Cell, target: Target): void {
  const text = trimmed(rawText(cell));
  if (cell instanceof Date) {
    throw new BadValue('a spreadsheet took this for a date or a time. Format the column as text, and enter it again');
  }
  if (/^#(ref!|value!|name\?|div\/0!|num!|#+)$/i.test(text))
    throw new BadValue(`${text} is a spreadsheet's error, not a value`);
  if (isScientific(text) && (target === 'name' || /serial/i.test(target))) throw lostDigits(text);
  if (target !== 'bootMACAddress' && target !== 'macAddresses') return;
  // As a number, 001122334455 loses its zeros, and 52540012E004 becomes the twelve digits 525400120000.
  const isNumber = typeof cell !== 'string';
  if (isNumber ? !/^\d{11}[1-9]$/.test(text) : /^(\d{7,11}|\d{13,})$/.test(text)) throw lostDigits(text);
}

const placeOf = ({ index, title }: Column, line: number): string => `cell ${columnLetters(index)}${line} (${title})`;

function readCell(column: Column, cell: Cell, raw: RawEntry, findings: Findings): void {
  const { target, title } = column;
  if (target === 'username' || target === 'password') {
    // "none" and "unknown" are passwords too.
    const text = rawText(cell).trim();
    if (!/^(|-|n\/a)$/i.test(text)) raw.login = { ...raw.login, [target]: text };
    return;
  }
  const text = cellText(cell) ?? (STATUS_TARGETS.has(target) ? unknownStatusIn(rawText(cell)) : undefined);
  if (text === undefined) return;
  if (!target) return findings.leaveOut(raw.file, title || `column ${columnLetters(column.index)}`);
  try {
    checkIntact(cell, target);
    // A workbook writes numbers with a point, whatever the language, so 1.024 is not a thousand there.
    const isFraction = typeof cell !== 'string' && /^\d+\.\d{3}$/.test(text) && /^(memory|disk)/.test(target);
    fill(target, { text: isFraction ? `${text}0` : text, title, raw, findings, isDerived: column.isDerived });
  } catch (error) {
    if (!(error instanceof BadValue)) throw error;
    (raw.problems ??= []).push(`${placeOf(column, raw.line)}: ${error.message}`);
  }
}

/** Cells that may have slipped into the wrong columns are not shown, since one of them may be a password. */
function misalignmentOf({ cells }: Row, { columns }: Header, usualLength: number): string | undefined {
  const beyond = cells.slice(columns.length);
  const isLong =
    beyond.some((cell) => rawText(cell).trim() !== '') || (beyond.length > 0 && cells.length !== usualLength);
  const missing = columns.slice(cells.length);
  const hasPassword = columns.some(({ target }) => target === 'password');
  const isShort = missing.some(
    ({ target, title }) => STATUS_TARGETS.has(target) || (hasPassword && title !== '' && cells.length !== usualLength),
  );
  if (!isLong && !isShort) return undefined;
  const hint = isLong
    ? 'Put a value that holds the delimiter in quotes'
    : 'Add the missing cells, even if they are empty';
  return `the row has ${cells.length} cells, and the header has ${columns.length}. ${hint}`;
}

function usualLengthOf(rows: readonly Row[], header: Header): number {
  const same = rows.length > 1 && rows.every(({ cells }) => cells.length === rows[0]!.cells.length);
  return same ? rows[0]!.cells.length : header.columns.length;
}

/** Rules, code fences, comments, and the header again where two files were joined. */
function isDecoration({ cells }: Row, header: Header): boolean {
  const texts = cells.map((cell) => trimmed(rawText(cell)));
  if (
    texts.every((text) => isBlank(text) || /^[-+=|:` ]+$/.test(text)) ||
    (/^#( |$)/.test(texts[0] ?? '') && cells.length < header.columns.length)
  )
    return true;
  return header.columns.every(({ index, title }) => plainKey(texts[index] ?? '') === plainKey(title));
}

/** EKS Anywhere's hardware.csv has the network settings to install each machine with, and Ironic's list its power. */
function isOfCluster({ columns }: Header): boolean {
  const titles = columns.map(({ title }) => plainKey(title));
  const has = (title: string): boolean => titles.includes(title);
  const isInstallers = has('hostname') && ['netmask', 'gateway', 'nameservers'].filter(has).length > 1;
  return isInstallers || (has('uuid') && (has('powerstate') || has('driverinfo')));
}

const showsUse = ({ cells }: Row, { columns }: Header): boolean =>
  columns.some(({ target, index }) => STATUS_TARGETS.has(target) && cellText(cells[index]) !== undefined);

/** Reads the rows under a header, one host each. */
export function readTable(file: string, all: readonly Row[], header: Header, findings: Findings): void {
  const rows = all.filter((row) => row.line > header.row.line && !isDecoration(row, header));
  const usualLength = usualLengthOf(rows, header);
  const { columns } = header;
  const columnOf = (field: string): Column | undefined => columns.find(({ target }) => target === field);
  for (const title of Object.keys(findings.options.map ?? {})) {
    if (!columns.some((column) => plainKey(column.title) === plainKey(title)))
      findings.notes.add(`${file} has no column ${quoted(title)} to map`);
  }
  findings.mayBeEmpty = true;
  const mayBeRunning = isOfCluster(header);
  for (const row of rows) {
    const { line, cells } = row;
    const misfit = misalignmentOf(row, header, usualLength);
    if (misfit) {
      const { index } = columnOf('name')!;
      const name = index === 0 ? (cellText(cells[0])?.toLowerCase() ?? '') : '';
      findings.problems.push({ file, line, name: /^[\w.-]{1,253}$/.test(name) ? name : '', message: misfit });
      continue;
    }
    const raw: RawEntry = {
      file,
      line,
      host: {},
      cannotShowUse: mayBeRunning && !showsUse(row, header),
      placeOf(field) {
        const column = columnOf(field) ?? columnOf(field.split('.')[0]!);
        return column && placeOf(column, line);
      },
    };
    for (const column of columns) readCell(column, cells[column.index] ?? '', raw, findings);
    const { name, pool, bmc, bootMACAddress } = raw.host;
    if (!pool && !bmc && !bootMACAddress && typeof name === 'string' && TOTAL.test(name)) {
      findings.notes.add(`${file}: a row named ${quoted(name)} was taken for a sum, and left out`);
    } else {
      findings.rawEntries.push(raw);
    }
  }
}
