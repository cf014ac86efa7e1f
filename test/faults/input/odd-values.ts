import fc from 'fast-check';

const among = fc.constantFrom;

/** JSON texts that no field may take. They are text, since JavaScript's values cannot carry them all. */
export const poison = among(
  '"a\\u0000b"',
  '"\\ud800"',
  '"x\\udfff"',
  '1e999',
  '-1e999',
  '9007199254740993',
  '1e21',
  '{"__proto__":{"admin":true}}',
  '{"a\\u0000":1}',
  '{"\\udc00":1}',
  `${'['.repeat(20)}${']'.repeat(20)}`,
  `${'{"a":'.repeat(3000)}1${'}'.repeat(3000)}`,
);

const words = ['constructor', 'prototype', 'tostring', 'null', 'undefined', 'system', 'default', '0', '-1', 'a.b'];
const hostile = [
  '',
  ' ',
  '__proto__',
  "'; drop table events; --",
  '%',
  '\\',
  '$1',
  '*',
  '>',
  '\r\n',
  '\x1b[2J',
  '\ufeff',
];
const times = ['0000-01-01T00:00:00Z', '0000-01-01T00:00:00+23:59', '9999-12-31T23:59:59.999999999-23:59'].concat([
  '1969-12-31T23:59:59+23:59',
  '0001-01-01T00:00:00Z',
  '9999-12-31T23:59:59Z',
  '2026-02-30T00:00:00Z',
  '2026-12-31T23:59:60Z',
]);
const durations = ['1ms', '36500d', '0s', `${'9'.repeat(30)}d`, '1ms'.repeat(10)];
const cursors = ['9'.repeat(19), '9'.repeat(400), '1e9', 'NaN', '0:', '1 2', '1 x', '999999999999999 999999999999999'];
const addresses = [
  'ipmi://[',
  'redfish://[::1%25x]/%',
  'redfish://192.0.2.9/redfish/v1/Systems/%00',
  '192.0.2.9:99999',
].concat([
  `redfish://192.0.2.9/redfish/v1/Systems/${'é'.repeat(400)}`,
  'redfish://192.0.2.9/Systems/%ed%a0%80',
  'ff'.repeat(6),
]);
const selectors = ['a in (', '!', 'a>99999999999999999999', 'constructor', 'a,,b', '__proto__=x'];
const ids = ['00000000-0000-0000-0000-000000000000', 'ffffffff-ffff-ffff-ffff-ffffffffffff'];

const oddTexts = [words, hostile, times, durations, cursors, addresses, selectors, ids].flat();

export const oddText = fc.oneof(
  { weight: 6, arbitrary: among(...oddTexts) },
  { weight: 1, arbitrary: among(63, 253, 1024, 5000).chain((n) => among('a', '😀').map((one) => one.repeat(n))) },
  { weight: 1, arbitrary: fc.string({ unit: 'binary' }) },
);
const oddNumber = among(0, -1, 1, 0.5, 1e-320, 1000, 2 ** 31 - 1, 2 ** 31, 2 ** 53 - 1, -(2 ** 53 - 1));
export const oddValue = fc.oneof(oddText, oddNumber, among(null, true, [], {}, [null], [[]], { constructor: {} }));

/** The values that get past a field's pattern most often, so that the rules and Postgres meet them. */
export function oddValueFor(schema): fc.Arbitrary<unknown> {
  if (schema.enum) return among(...schema.enum);
  if (schema.type === 'boolean') return fc.boolean();
  if (schema.type === 'integer' || schema.type === 'number') return oddNumber;
  if (schema.type !== 'string') return oddValue;
  const matching = schema.pattern ? oddTexts.filter((text) => new RegExp(schema.pattern).test(text)) : [];
  return matching.length > 0 ? among(...matching) : oddText;
}

/** A good sample with parts cut out, repeated, or replaced by odd text. */
export const mangled = (...samples: string[]): fc.Arbitrary<string> =>
  fc
    .tuple(
      among(...samples),
      fc.array(fc.tuple(fc.nat(), fc.nat(6), fc.oneof(oddText, among(...'\0\ud800"\'[]{}():,/\n\t@#&*!-=%'))), {
        minLength: 1,
        maxLength: 3,
      }),
    )
    .map(([sample, edits]) =>
      edits.reduce((text, [where, cut, put]) => {
        const at = where % (text.length + 1);
        return text.slice(0, at) + put + text.slice(at + cut);
      }, sample),
    );

/** FUZZ_SEED and FUZZ_TIMES make a longer or another search. */
export const fuzzing = (numRuns: number) => ({
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: numRuns * Number(process.env.FUZZ_TIMES ?? 1),
});
