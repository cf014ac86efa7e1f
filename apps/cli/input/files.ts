import { createReadStream, readFileSync, statSync } from 'node:fs';
import { messageOf } from '#contracts/light';
import { decodeText } from '#text';

export const MIB = 1024 * 1024;

/** Far above any config, key or list of checkpoints. */
const LARGEST_TEXT_BYTES = 64 * MIB;

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EISDIR: 'it is a folder; name a file',
  EACCES: 'permission is denied',
};

export const causeOf = (error: unknown): string =>
  CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);

export const nameOfFile = (path: string): string => (path === '-' ? 'standard input' : path);

export const cannotRead = (path: string, error: unknown): Error =>
  new Error(`cannot read ${nameOfFile(path)}: ${causeOf(error)}`);

const tooLarge = (most: number): Error => new Error(`it is larger than ${most / MIB} MiB`);

/** A file, or with `-` standard input. */
export const chunksOf = (path: string): AsyncIterable<Buffer> =>
  path === '-' ? process.stdin : createReadStream(path, { highWaterMark: MIB / 2 });

export async function readBytes(path: string, most: number, refusal = tooLarge(most)): Promise<Buffer> {
  if (path !== '-' && statSync(path).size > most) throw refusal;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunksOf(path)) {
    if ((size += chunk.length) > most) throw refusal;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** A token or a URL, from a file or with `-` from standard input. */
export async function readSecret(path: string): Promise<string> {
  try {
    const secret = decodeText(await readBytes(path, MIB)).trim();
    if (!secret) throw new Error('it is empty');
    return secret;
  } catch (error) {
    throw cannotRead(path, error);
  }
}

export function readText(path: string, what: string): string {
  try {
    if (statSync(path).size > LARGEST_TEXT_BYTES) throw tooLarge(LARGEST_TEXT_BYTES);
    return decodeText(readFileSync(path));
  } catch (error) {
    throw cannotRead(`${what}, ${path}`, error);
  }
}
