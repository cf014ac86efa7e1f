// Arrays in Postgres's binary form, which need no escaping on this side and no parsing on that.

export type Cell = string | number | boolean | null | undefined;

const SCRATCH_BYTES = 256 * 1024;
/** Up to this length a loop is faster than a call into Node. */
const SHORT_TEXT = 64;
const POSTGRES_EPOCH = Date.UTC(2000, 0, 1);
const UUID_BYTES_AT = [0, 2, 4, 6, 9, 11, 14, 16, 19, 21, 24, 26, 28, 30, 32, 34];
const HEX = Array.from({ length: 128 }, (_, code) => parseInt(String.fromCharCode(code), 16)).map((digit) =>
  Number.isNaN(digit) ? -1 : digit,
);

/** Writes a value at an offset, and returns its length. */
type Write = (into: Buffer, at: number, value: string | number | boolean) => number;

const writeText: Write = (into, at, value) => {
  const text = typeof value === 'string' ? value : String(value);
  if (text.length > SHORT_TEXT) return into.write(text, at);
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code > 127) return into.write(text, at);
    into[at + index] = code;
  }
  return text.length;
};

const writeUuid: Write = (into, at, value) => {
  const text = typeof value === 'string' && value.length === 36 ? value : '';
  for (const from of UUID_BYTES_AT) {
    const byte = ((HEX[text.charCodeAt(from)] ?? -1) << 4) | (HEX[text.charCodeAt(from + 1)] ?? -1);
    if (byte < 0) throw new Error(`${JSON.stringify(value)} is not a UUID`);
    into[at++] = byte;
  }
  return 16;
};

const writeBigint: Write = (into, at, value) => {
  into.writeInt32BE(Math.floor(Number(value) / 2 ** 32), at);
  into.writeUInt32BE(Number(value) >>> 0, at + 4);
  return 8;
};

/** The rows of a batch mostly share their time. */
const lastTime = { text: '2000-01-01T00:00:00Z', microseconds: new Uint8Array(8) };

const writeTime: Write = (into, at, value) => {
  if (value !== lastTime.text) {
    const microseconds = BigInt(Date.parse(String(value)) - POSTGRES_EPOCH) * 1000n;
    new DataView(lastTime.microseconds.buffer).setBigInt64(0, microseconds);
    lastTime.text = String(value);
  }
  for (let index = 0; index < 8; index++) into[at + index] = lastTime.microseconds[index]!;
  return 8;
};

const elements = {
  boolean: { oid: 16, write: (into, at, value) => into.writeUInt8(Number(value), at) - at },
  bigint: { oid: 20, write: writeBigint },
  integer: { oid: 23, write: (into, at, value) => into.writeInt32BE(Number(value), at) - at },
  text: { oid: 25, write: writeText },
  json: { oid: 114, write: writeText },
  timestamptz: { oid: 1184, write: writeTime },
  uuid: { oid: 2950, write: writeUuid },
} satisfies Record<string, { oid: number; write: Write }>;

export type ElementType = keyof typeof elements;

export const isElementType = (type: string): type is ElementType => Object.hasOwn(elements, type);

const scratch = Buffer.allocUnsafe(SCRATCH_BYTES);

/** One cell of each row, as the value of a parameter of type `type[]`. Times are kept to the millisecond. */
export function arrayOf<R>(type: ElementType, rows: readonly R[], cell: (row: R) => Cell): Buffer {
  const { oid, write } = elements[type];
  let into = scratch;
  let at = 0;
  // One dimension, may have nulls, of this type, this long, counted from one.
  for (const word of [1, 1, oid, rows.length, 1]) at = into.writeInt32BE(word, at);
  for (const row of rows) {
    const value = cell(row);
    // No UTF-16 code unit takes more than three bytes, and no other value more than 32.
    const most = at + 36 + (typeof value === 'string' ? 3 * value.length : 0);
    if (most > into.length) into.copy((into = Buffer.allocUnsafe(2 * most)), 0, 0, at);
    const length = value === null || value === undefined ? -1 : write(into, at + 4, value);
    at = into.writeInt32BE(length, at) + Math.max(0, length);
  }
  const filled = into.subarray(0, at);
  return into === scratch ? Buffer.from(filled) : filled;
}
