import { BadValue, quoted } from './text.js';

const POWERS: Record<string, number> = { k: 1, m: 2, g: 3, t: 4, p: 5 };
const AMOUNT =
  /^(?:(\d{1,3}) ?[x×*] ?)?(\d[\d.,' ]{0,24}?) ?(?:([kmgtp])(i)?[bo]?)?(?: (?:ram|ddr\d|ssd|hdd|nvme|sas|sata))?$/i;
const GROUPED = /^[1-9]\d{0,2}([.,' ])\d{3}(\1\d{3})*$/;

export type Unit = `${'M' | 'G' | 'T'}${'i' | ''}B`;

/** Reads "1,024" as 1024 and "1,5" as 1.5. Only terabytes are written with three decimals. */
function numberOf(digits: string, mayHaveThousands: boolean): number {
  if (mayHaveThousands && GROUPED.test(digits)) return Number(digits.replace(/\D/g, ''));
  const [, whole = '', point = '', fraction] = /^(.+?)(?:([.,])(\d+))?$/.exec(digits) ?? [];
  const isPlain = /^\d+$/.test(whole) || (GROUPED.test(whole) && point !== '' && !whole.includes(point));
  return isPlain ? Number(`${whole.replace(/\D/g, '')}.${fraction ?? 0}`) : NaN;
}

function spaced(text: string): string {
  const plain = text.normalize('NFKC').replace(/\s+/g, ' ').replace(/’/g, "'");
  if (!/^\d([.,]\d+)?e[+-]?(0?\d|1[0-5])$/i.test(plain)) return plain;
  const number = Number(plain.replace(',', '.'));
  return Number.isInteger(number) ? String(number) : number.toFixed(6);
}

function bytesOf(text: string, unitOf: (amount: number) => Unit, isAlwaysBinary: boolean): number {
  const [, times = '1', digits = '', prefix, binary] = AMOUNT.exec(spaced(text)) ?? [];
  if (Number.isNaN(numberOf(digits, true)))
    throw new BadValue(`${quoted(text)} is not a size, such as 512 GB or 1,5 TB`);
  const unit = (prefix ? prefix + (binary ?? '') : unitOf(numberOf(digits, true))).toLowerCase();
  const power = POWERS[unit[0]!]!;
  return Number(times) * numberOf(digits, power < 4) * (isAlwaysBinary || unit[1] === 'i' ? 1024 : 1000) ** power;
}

/** Memory is sold in powers of two, whatever the unit is called. */
export const readMemoryMiB = (text: string, unitOf: (amount: number) => Unit = () => 'MiB'): number =>
  Math.round(bytesOf(text, unitOf, true) / 2 ** 20);

/** Disks are sold in powers of ten. Rounded down, so that a claim never gets less than it asked for. */
export const readDiskGiB = (text: string, unitOf: (amount: number) => Unit = () => 'GiB'): number =>
  Math.floor(bytesOf(text, unitOf, false) / 2 ** 30);

export function readCount(text: string): number {
  const count = numberOf(spaced(text).replace(/ ?(v?cpus?|cores?|threads?|gpus?)$/i, ''), true);
  if (!Number.isInteger(count)) throw new BadValue(`${quoted(text)} is not a whole number`);
  return count;
}
