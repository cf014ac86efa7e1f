import { Readable } from 'node:stream';
import { text as join } from 'node:stream/consumers';
import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { decodeChunks, decodeText } from './index.js';

const TEXT = '<meta charset="koi8-r">Zürich\r\n€ 日本 😀 \ufffd \u0092\n';
const utf16 = () => Buffer.from(`\ufeff${TEXT}`, 'utf16le');
const streamed = (chunks: Buffer[]) => join(decodeChunks(Readable.from(chunks)));

it.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a byte-order mark', Buffer.from(`\ufeff${TEXT}`)],
  ['UTF-16LE', utf16()],
  ['UTF-16BE', utf16().swap16()],
])('reads %s, whole or as a stream of any chunks', async (_, bytes) => {
  expect(decodeText(bytes)).toBe(TEXT);
  expect(await streamed([bytes])).toBe(TEXT);
  expect(await streamed(Array.from(bytes, (byte) => Buffer.of(byte)))).toBe(TEXT);
});

it('reads every character of Windows-1252, even when it is the only one in a short file', () => {
  const upperHalf = Buffer.from(Array.from({ length: 128 }, (_, at) => 128 + at));
  const characters = [...iconv.decode(upperHalf, 'windows-1252').replaceAll('\ufffd', '')];
  expect(characters).toHaveLength(123);
  for (const character of characters) {
    const text = `BMC,${character}\n`;
    expect(decodeText(iconv.encode(text, 'windows-1252'))).toBe(text);
    expect(decodeText(Buffer.from(text))).toBe(text);
  }
});

it("leaves Node's own decoder in place", () => {
  const before = TextDecoder;
  decodeText(Buffer.of(0x80));
  expect(TextDecoder).toBe(before);
  expect(TextDecoder.name).toBe('TextDecoder');
});

it('marks a damaged byte of a stream, and reads on', async () => {
  expect(await streamed([Buffer.from('ü'), Buffer.of(0xff), Buffer.from('é')])).toBe('ü\ufffdé');
});

it('throws the error of a stream that fails', async () => {
  async function* failing() {
    yield Buffer.from('first line\n');
    throw new Error('the disk is gone');
  }
  await expect(join(decodeChunks(failing()))).rejects.toThrow('the disk is gone');
});
