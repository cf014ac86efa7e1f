import fc from 'fast-check';
import { expect, it } from 'vitest';
import { exportHosts } from './index.js';
import { hostsOf } from './testing/read.js';

const text = fc.oneof(
  fc.constantFrom(
    '',
    ' a ',
    'N/A',
    '-',
    'no',
    'True',
    '007',
    '1.10',
    '5.2E+11',
    '=1+1',
    "'x",
    '"x"',
    'a,b;c\td',
    'a\r\nb',
    '#REF!',
    '\u009b2J',
    '\u200bx',
    '---',
    '~',
  ),
  fc.string({ unit: 'binary', maxLength: 8 }).filter((value) => !value.includes('\0')),
);
const word = fc.constantFrom('none', 'na', 'null', 'total', 'name', 'true', '007', '1e3', 'n1');
const host = fc.record(
  {
    name: word,
    pool: word,
    bmc: fc.record({
      address: fc.constant('ipmi://192.0.2.1'),
      credentialsName: word,
      network: word,
      gateway: fc.constant(true),
      bridge: fc.constant({ channel: 0, address: 114 }),
    }),
    bootMACAddress: fc.constant('52:54:00:12:00:01'),
    labels: fc.dictionary(word, fc.oneof(word, fc.constantFrom('', '1.10')), { minKeys: 1, noNullPrototype: true }),
    annotations: fc.dictionary(word, text, { minKeys: 1, noNullPrototype: true }),
    hardware: fc.record({
      arch: fc.constant('amd64'),
      serial: text,
      model: text,
      memoryMiB: fc.nat(2 ** 31 - 1),
      diskGiB: fc.nat(2 ** 31 - 1),
      gpus: fc.nat(8),
      diskSerials: fc.array(fc.oneof(word, fc.constant('A|B, C')), { minLength: 1, maxLength: 2 }),
    }),
    source: fc.record({ url: fc.constant('https://netbox.invalid/api/dcim/devices/'), id: word, filter: text }),
    metal3: fc.record({
      raid: fc.record({
        volumes: fc.array(
          fc.oneof(
            text,
            fc.integer(),
            fc.double({ min: -1, max: 1, noNaN: true }).map((n) => n + 0),
            fc.constant(null),
          ),
        ),
      }),
    }),
  },
  { requiredKeys: ['name', 'pool'] },
);

async function exported(hosts, format) {
  let content = '';
  for await (const piece of exportHosts(
    hosts.map((one) => ({ labels: {}, state: 'Available', ...one })),
    format,
  ))
    content += piece;
  return content;
}

it.each(['yaml', 'json', 'csv'])('an export as %s is read back as it was, whatever its text', async (format) => {
  const property = fc.asyncProperty(
    fc.uniqueArray(host, { maxLength: 3, selector: ({ bmc }) => bmc?.credentialsName }),
    async (hosts) => {
      const content = await exported(hosts, format);
      expect(await hostsOf(content)).toEqual(hosts);
      expect(content).not.toMatch(/(?!\n)\p{Cc}/u);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 150 });
});

it('writes no cell that a spreadsheet would run', async () => {
  expect(await exported([{ name: 'n1', pool: 'p', hardware: { model: '=1+1' } }], 'csv')).toContain(',"""=1+1""",');
});
