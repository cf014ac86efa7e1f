import type { Selector, Target } from '#contracts';
import { align, type Cell, type Column } from './table.js';
import { age, shortTime } from './text.js';

export const place = (target: Target | undefined): string | undefined =>
  target && `${target.cluster}/${target.namespace}`;

export const keyValues = (fields: object = {}): string =>
  Object.entries(fields)
    .map(([key, value]) => `${key}=${typeof value === 'string' ? value : JSON.stringify(value)}`)
    .join(',');

export const selectorText = (selector: Selector | undefined): string | undefined =>
  typeof selector === 'object' ? JSON.stringify(selector) : selector;

export const someOf = (names: readonly string[], most = 4): string =>
  names.slice(0, most).join(',') + (names.length > most ? ` and ${names.length - most} more` : '');

/** A time, and how far off it is. */
export const when = (time: string | undefined): string | undefined =>
  time && `${shortTime(time)} (${Date.parse(time) > Date.now() ? `in ${age(time)}` : `${age(time)} ago`})`;

export const ID: Column<{ id: string }> = { title: 'id', value: ({ id }) => id, wide: true };
export const NAME: Column<{ name: string }> = { title: 'name', value: ({ name }) => name };

/** Formats one record with a field on each line. Empty fields are left out. */
export const details = (fields: readonly (readonly [label: string, value: Cell])[]): string[] =>
  align(
    fields.filter(([, value]) => value !== undefined && value !== '').map(([label, value]) => [`${label}:`, value]),
  );

export const section = (title: string, lines: readonly string[]): string[] => [
  '',
  `${title}:`,
  ...lines.map((line) => `  ${line}`),
];
