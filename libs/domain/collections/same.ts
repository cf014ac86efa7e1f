import { stringify } from 'safe-stable-stringify';

/** Equal as JSON, whatever the order of keys. */
export const same = (a: unknown, b: unknown): boolean => a === b || stringify(a) === stringify(b);
