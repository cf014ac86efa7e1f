import { createReadStream } from 'node:fs';
import type { Input, OperationName } from '#contracts';
import { messageOf } from '../frame/errors.js';
import { type Fields, isFields } from './fields.js';

export const FILE_FLAG = [
  '-f, --file <file>',
  "The operation's fields as YAML or JSON, or - for standard input",
] as const;

/** The most that one request can carry. */
const LARGEST_BYTES = 1024 * 1024;

/** Unlike `toString`, this drops a byte-order mark, and reads the UTF-16 that PowerShell's `>` writes. */
export const decode = (bytes: Uint8Array): string =>
  new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8', { fatal: true }).decode(bytes);

async function readText(path: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of (path === '-' ? process.stdin : createReadStream(path)) as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > LARGEST_BYTES) throw new Error('it is larger than 1 MiB');
    chunks.push(chunk);
  }
  return decode(Buffer.concat(chunks));
}

/** Reads what `--file` names: one YAML or JSON object. */
export async function readDocument(path: string | undefined): Promise<Fields> {
  if (path === undefined) return {};
  try {
    const { parseAllDocuments } = await import('yaml');
    const values = parseAllDocuments(await readText(path), { merge: true }).flatMap((document): unknown[] => {
      if (document.errors[0]) throw document.errors[0];
      return [document.toJS() ?? []].flat();
    });
    if (values.length === 1 && isFields(values[0])) return values[0];
    throw new Error('it must hold one object, such as `pool: gpu`');
  } catch (error) {
    throw new Error(`cannot read ${path === '-' ? 'standard input' : path}: ${messageOf(error)}`);
  }
}

/** Checks fields that came from a file or from flags, as the broker would. */
export async function checked<N extends OperationName>(operation: N, fields: Fields): Promise<Input<N>> {
  const { parseInput } = await import('#contracts');
  return parseInput(operation, fields);
}
