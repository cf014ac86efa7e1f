import { type Fields, isFields } from '../input/fields.js';

const NONE = '(none)';

function* flattened(fields: Fields, prefix = ''): Generator<[path: string, text: string]> {
  for (const [name, value] of Object.entries(fields)) {
    if (isFields(value)) yield* flattened(value, `${prefix}${name}.`);
    else if (value !== undefined) yield [prefix + name, typeof value === 'string' ? value : JSON.stringify(value)];
  }
}

/** One line for each field that differs. Without `before`, one for each that is set. */
export function changeLines(before: Fields | undefined, after: Fields): string[] {
  const [old, next] = [new Map(flattened(before ?? {})), new Map(flattened(after))];
  return [...new Set([...next.keys(), ...old.keys()])]
    .filter((path) => old.get(path) !== next.get(path))
    .map((path) => `  ${path}: ${before ? `${old.get(path) ?? NONE} -> ` : ''}${next.get(path) ?? NONE}`);
}
