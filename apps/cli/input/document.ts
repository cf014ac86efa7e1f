import type { Input, OperationName } from '#contracts';
import { decodeText } from '#text';
import { type Fields, isFields } from './fields.js';
import { cannotRead, MIB, readBytes } from './files.js';

export const FILE_FLAG = [
  '-f, --file <file>',
  "The operation's fields as YAML or JSON, or - for standard input",
] as const;

/** The most that one request can carry. */
const LARGEST_BYTES = MIB;

/** Reads what `--file` names: one YAML or JSON object. */
export async function readDocument(path: string | undefined): Promise<Fields> {
  if (path === undefined) return {};
  try {
    const { parseValues } = await import('#inventory');
    const text = decodeText(await readBytes(path, LARGEST_BYTES));
    const values = parseValues(text).flatMap((value) => value ?? []);
    if (values.length === 1 && isFields(values[0])) return values[0];
    throw new Error('it must hold one object, such as `pool: gpu`');
  } catch (error) {
    throw cannotRead(path, error);
  }
}

/** Checks fields that came from a file or from flags, as the broker would. */
export async function checked<N extends OperationName>(operation: N, fields: Fields): Promise<Input<N>> {
  const { parseInput } = await import('#contracts');
  return parseInput(operation, fields);
}
