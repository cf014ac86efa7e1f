import { InvalidArgumentError } from 'commander';
import type { Target } from '#contracts';

const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** Wherever a command takes a name, a UUID is an id. */
export const refOf = (text: string): { id: string } | { name: string } =>
  UUID.test(text) ? { id: text.toLowerCase() } : { name: text };

export function integer(text: string): number {
  if (/^-?\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a whole number.');
}

export const between =
  (least: number, most: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };

export const positive = between(1, Number.MAX_SAFE_INTEGER);

/** For a flag that can be repeated, or given a list with commas. */
export const list = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(',').map((item) => item.trim()),
];

/** For a repeated KEY=VALUE flag. */
export function pairs(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const at = text.indexOf('=');
  if (at < 1) throw new InvalidArgumentError('It must be KEY=VALUE.');
  return { ...earlier, [text.slice(0, at)]: text.slice(at + 1) };
}

/** A repeated selector means all of them, so that a second `-l` never widens the first. */
export function selector(text: string, earlier?: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('An empty selector would match every host.');
  return earlier === undefined ? text : `${earlier},${text}`;
}

export function target(text: string): Target {
  const [cluster, namespace, ...more] = text.split('/');
  if (cluster && namespace && more.length === 0) return { cluster, namespace };
  throw new InvalidArgumentError('It must be CLUSTER/NAMESPACE.');
}

/** Parses one of a list of words, ignoring case. */
export const oneOf =
  <T extends string>(words: readonly T[]) =>
  (text: string): T => {
    const word = words.find((one) => one.toLowerCase() === text.toLowerCase());
    if (word === undefined) throw new InvalidArgumentError(`It must be one of ${words.join(', ')}.`);
    return word;
  };
