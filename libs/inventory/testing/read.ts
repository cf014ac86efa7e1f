import { expect } from 'vitest';
import { readInventory, type ReadOptions } from '../index.js';

export const read = (content: string | Buffer, options?: ReadOptions) =>
  readInventory([{ name: 'f', bytes: Buffer.from(content) }], options);

/** The entries of a file that must have no problem. */
export async function entriesOf(content: string | Buffer, options?: ReadOptions) {
  const { entries, problems } = await read(content, options);
  expect(problems).toEqual([]);
  return entries;
}

export const hostsOf = async (content: string | Buffer, options?: ReadOptions) =>
  (await entriesOf(content, options)).map(({ host }) => host);

export const problemsOf = async (content: string | Buffer, options?: ReadOptions) =>
  (await read(content, options)).problems.map(({ line, message }) => `${line}: ${message}`);
