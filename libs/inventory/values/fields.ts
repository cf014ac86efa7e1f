import type { Fields, RawEntry } from '../findings.js';
import { BadValue, unknownStatusIn, isBlank, trimmed } from './text.js';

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

/** Like `textOf`, but returns an object or a list unchanged, for the schema to refuse. */
export const scalarOf = (value: unknown): unknown =>
  typeof value === 'object' && value !== null ? value : textOf(value);

/** Labels or annotations, whose values YAML may have taken for numbers. */
export function textsOf(value: unknown, keeps: (key: string) => boolean = () => true): unknown {
  if (!isFields(value)) return value ?? undefined;
  const kept = Object.entries(value).filter(([key]) => keeps(key));
  return Object.fromEntries(kept.map(([key, text]) => [key, verbatim(text) ?? text ?? '']));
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

/** A machine's state. Placeholders such as "unknown" are kept, because they do not mean that it is free. */
export const stateOf = (raw: RawEntry, place: string, value: unknown): string | undefined =>
  readOrReport(raw, place, value, String) ?? unknownStatusIn(verbatim(value) ?? '');

/** A part of a host that must be a mapping, if it is there at all. */
export function partOf(raw: RawEntry, place: string, value: unknown): Fields {
  if (!isFields(value) && hasValue(value)) (raw.problems ??= []).push(`${place}: must be a mapping of fields`);
  return fieldsOf(value);
}

/** A part of a host that must be a list, if it is there at all. */
export function itemsOf(raw: RawEntry, place: string, value: unknown): unknown[] {
  if (!Array.isArray(value) && hasValue(value)) (raw.problems ??= []).push(`${place}: must be a list`);
  return listOf(value);
}
