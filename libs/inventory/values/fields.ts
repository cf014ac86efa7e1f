import type { Fields, RawEntry } from '../findings.js';
import { BadValue, isBlank, trimmed } from './text.js';

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const hasValue = (value: unknown): boolean =>
  typeof value === 'object'
    ? value !== null && Object.values(value).some(hasValue)
    : value !== undefined && value !== '';

/** A scalar as it was written. */
export const verbatim = (value: unknown): string | undefined =>
  value === null || value === undefined || typeof value === 'object' ? undefined : String(value);

/** A scalar that is not one of the words for "empty". */
export function textOf(value: unknown): string | undefined {
  const text = trimmed(verbatim(value) ?? '');
  return isBlank(text) ? undefined : text;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The caller reports it, because the parser's message would quote the cell.
    return undefined;
  }
}

/** Reads a value if there is one. A bad one becomes a problem of the host, so that the rest is still checked. */
export function readOrReport<T>(
  raw: RawEntry,
  place: string,
  value: unknown,
  read: (text: string) => T,
): T | undefined {
  try {
    if (typeof value === 'object' && value !== null) throw new BadValue('must be a single value');
    const text = textOf(value);
    return text === undefined ? undefined : read(text);
  } catch (error) {
    if (!(error instanceof BadValue)) throw error;
    (raw.problems ??= []).push(`${place}: ${error.message}`);
    return undefined;
  }
}
