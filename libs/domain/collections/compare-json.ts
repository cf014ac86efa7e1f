import { compareText } from './sorted-map.js';

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

const entriesOf = (value: Record<string, unknown>): [string, unknown][] =>
  Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .sort(([a], [b]) => compareText(a, b));

/** A total order of JSON values, whatever the order of their keys. It stops at the first difference, and makes no text. */
export function compareJson(a: unknown, b: unknown): number {
  if (a === b) return 0;
  if (typeof a !== typeof b) return compareText(typeof a, typeof b);
  if (!isObject(a) || !isObject(b)) return compareText(String(a), String(b));
  if (!Array.isArray(a)) return Array.isArray(b) ? 1 : compareJson(entriesOf(a), entriesOf(b));
  if (!Array.isArray(b)) return -1;
  let order = a.length - b.length;
  for (let at = 0; order === 0 && at < a.length; at++) order = compareJson(a[at], b[at]);
  return order;
}
