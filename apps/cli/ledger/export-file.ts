import { decodeChunks } from '#text';
import { cannotRead, chunksOf, MIB } from '../input/files.js';

/** Far above the largest event, and a bound on memory when the file is something else. */
const LONGEST_LINE = 16 * MIB;

async function* refusingGzip(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let isFirst = true;
  for await (const chunk of chunks) {
    if (isFirst && chunk[0] === 0x1f && chunk[1] === 0x8b)
      throw new Error('it is gzipped; pipe it in: zcat FILE | … -');
    isFirst = false;
    yield chunk;
  }
}

/** A damaged byte is let through, so that verification can name the position of its event. */
async function* textOf(path: string): AsyncGenerator<string> {
  try {
    yield* decodeChunks(refusingGzip(chunksOf(path)));
  } catch (error) {
    throw cannotRead(path, error);
  }
  yield '\n';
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
