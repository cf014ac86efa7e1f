import type { RawEntry } from '../findings.js';
import { readCount } from './amounts.js';
import { isFields, readOrReport } from './fields.js';
import { plainKey, readFlag } from './text.js';

const BOOT_MODES = new Map(
  Object.entries({ uefi: 'UEFI', uefisecureboot: 'UEFISecureBoot', legacy: 'legacy', bios: 'legacy' }),
);

/** In Metal3's spelling. An unknown mode stays as it is, for the schema to refuse. */
export const readBootMode = (text: string): string => BOOT_MODES.get(plainKey(text)) ?? text;

/** The fields of Metal3's root device hints and RAID settings that are not text. */
const TYPED = new Map<string, (text: string) => unknown>([
  ['minSizeGigabytes', readCount],
  ['sizeGibibytes', readCount],
  ['numberOfPhysicalDisks', readCount],
  ['rotational', readFlag],
  ['rootVolume', readFlag],
]);

const TEXTS = new Set([
  ...['deviceName', 'hctl', 'model', 'vendor', 'serialNumber', 'wwn', 'wwnWithExtension', 'wwnVendorExtension'],
  ...['level', 'name', 'controller', 'physicalDisks'],
]);

/** Gives each field the type that Metal3's CRD demands, whether or not the file had it in quotes. */
export function withMetal3Types(raw: RawEntry, value: unknown, path = 'metal3'): unknown {
  if (Array.isArray(value)) return value.map((item) => withMetal3Types(raw, item, path));
  if (isFields(value)) {
    const fields = Object.entries(value).map(([key, field]) => [key, withMetal3Types(raw, field, `${path}.${key}`)]);
    return Object.fromEntries(fields.filter(([, field]) => field !== undefined));
  }
  const key = path.slice(path.lastIndexOf('.') + 1);
  const read = TYPED.get(key);
  if (read && typeof value === 'string') return readOrReport(raw, path, value, read);
  return TEXTS.has(key) && typeof value === 'number' ? String(value) : value;
}
