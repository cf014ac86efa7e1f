import { createReadStream } from 'node:fs';
import { messageOf } from '../frame/errors.js';

/** Far above the largest event, and a bound on memory when the file is something else. */
const LONGEST_LINE = 16 * 1024 * 1024;
const CHUNK_BYTES = 512 * 1024;

/** Windows PowerShell's `>` writes UTF-16. The decoder drops a byte-order mark. */
export const decoderFor = (start: Uint8Array): InstanceType<typeof TextDecoder> =>
  new TextDecoder(start[0] === 0xff && start[1] === 0xfe ? 'utf-16le' : 'utf-8');

async function* textOf(path: string): AsyncGenerator<string> {
  const bytes: AsyncIterable<Buffer> =
    path === '-' ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_BYTES });
  let decoder: ReturnType<typeof decoderFor> | undefined;
  try {
    for await (const chunk of bytes) {
      if (!decoder && chunk[0] === 0x1f && chunk[1] === 0x8b)
        throw new Error('it is gzipped; pipe it in: zcat FILE | … -');
      yield (decoder ??= decoderFor(chunk)).decode(chunk, { stream: true });
    }
  } catch (error) {
    throw new Error(`cannot read ${path}: ${messageOf(error)}`);
  }
  yield `${decoder?.decode() ?? ''}\n`;
}

function parseLine(line: string, number: number): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return new Error(`line ${number} is not JSON: it is cut short or damaged, or the file is not one event to a line`);
  }
}

/** The events of an export, or with `-` of standard input. A line that cannot be read is an Error in their place. */
export async function* readExport(path: string): AsyncGenerator<unknown[]> {
  let rest = '';
  let count = 0;
  for await (const text of textOf(path)) {
    const lines = text.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop()!;
    const events = lines.flatMap((line, index) => (line.trim() ? [parseLine(line, count + index + 1)] : []));
    count += lines.length;
    if (events.length > 0) yield events;
    if (rest.length > LONGEST_LINE) return yield [new Error(`line ${count + 1} is longer than any event can be`)];
  }
}
