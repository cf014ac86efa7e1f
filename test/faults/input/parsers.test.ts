import { InvalidArgumentError } from 'commander';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Duration, HostledgerError, ImportEntry, parse } from '#contracts';
import { normalizeMac, parseBmcAddress } from '#domain';
import { readInventory } from '#inventory';
import { verifyEvents } from '#ledger';
import { decodeBody } from '../../../apps/broker/requests/decode.js';
import { removals } from '../../../apps/cli/input/fields.js';
import { milliseconds, pastTime } from '../../../apps/cli/input/times.js';
import { integer, pairs, target } from '../../../apps/cli/input/values.js';
import { parseSelector } from '../../../libs/domain/selectors/selector.js';
import { fuzzing, mangled, oddText, oddValue } from './odd-values.js';

const isRefusal = (error) =>
  error instanceof InvalidArgumentError || (error instanceof HostledgerError && error.code === 'Invalid');

it.each<[string, (text: string) => unknown, string[]]>([
  ['a MAC', normalizeMac, ['52:54:00:ab:00:01', '5254.00ab.0001']],
  [
    'a BMC address',
    parseBmcAddress,
    ['redfish+https://[2001:db8::1]:8443/redfish/v1/Systems/a%20b?x', 'ipmi://bmc.example.com:623', '192.0.2.1'],
  ],
  ['a selector', parseSelector, ['rack in (r1,r2),gen>3,!gpu,example.com/a!=b']],
  ['a duration', (text) => parse(Duration, text), ['1d12h30m']],
  [
    'a request',
    (text) => parse(ImportEntry, decodeBody(Buffer.from(text))),
    ['{"host":{"name":"n1","labels":{"a":"b"}}}'],
  ],
  ['a typed time', pastTime, ['2026-03-01 14:30:05.5 +01:00', '3 days ago', 'yesterday 9:00']],
  ['a typed duration', milliseconds, ['1h 30min']],
  ['a typed number', integer, ['-42']],
  ['a typed pair', pairs, ['rack=r1']],
  ['a typed target', target, ['east/team-a']],
  ['a field to unset', (text) => removals([text]), ['labels.example.com/rack']],
])('%s is read or refused, whatever the text', (_, read, samples) => {
  for (const sample of samples) expect(read(sample)).toBeDefined();
  fc.assert(
    fc.property(fc.oneof(mangled(...samples), oddText), (text) => {
      try {
        expect(read(text)).not.toBeNaN();
      } catch (error) {
        if (!isRefusal(error)) throw error;
      }
    }),
    fuzzing(1000),
  );
  expect(Object.keys(Object.prototype)).toEqual([]);
});

const inventories = {
  csv: 'name,bmc,mac,rack,memory\nn1,ipmi://192.0.2.1,52:54:00:ab:00:01,r1,512 GB\nn2,192.0.2.2,,"r 2",1 TiB\n',
  yaml: '- name: n1\n  bmc: &b { address: "ipmi://192.0.2.1" }\n  labels: { rack: r1 }\n  hardware: { cpus: 64 }\n',
  json: '[{"name":"n1","bootMACAddress":"52:54:00:ab:00:01","annotations":{"a":"b"},"hardware":{"cpus":8}}]',
  metal3:
    'apiVersion: metal3.io/v1alpha1\nkind: BareMetalHost\nmetadata:\n  name: n1\n  labels: {a: b}\nspec:\n' +
    '  bmc: {address: "ipmi://192.0.2.1", credentialsName: s}\n  bootMACAddress: 52:54:00:ab:00:01\n' +
    '---\napiVersion: v1\nkind: Secret\nmetadata: {name: s}\ndata: {username: YQ==, password: Yg==}\n',
  ironic:
    '{"nodes":[{"name":"n1","driver":"ipmi","driver_info":{"ipmi_address":"192.0.2.1"},"properties":{"cpus":8}}]}',
};

it.each(Object.entries(inventories))(
  'a mangled %s inventory gives problems, or entries that can be sent',
  async (_, sample) => {
    const read = (text: string) => readInventory([{ name: 'f', bytes: Buffer.from(text) }]);
    expect((await read(sample)).problems).toEqual([]);
    await fc.assert(
      fc.asyncProperty(mangled(sample), async (text) => {
        const { entries, problems } = await read(text);
        for (const entry of entries) parse(ImportEntry, JSON.parse(JSON.stringify(entry)));
        for (const { message } of problems) expect(message).toMatch(/\w/);
      }),
      fuzzing(300),
    );
  },
);

it('a broken workbook is a problem of its file', async () => {
  await fc.assert(
    fc.asyncProperty(fc.uint8Array({ maxLength: 200 }), async (rest) => {
      const bytes = Buffer.concat([Buffer.from('504b0304', 'hex'), rest]);
      expect(await readInventory([{ name: 'f', bytes }])).toMatchObject({ isIncomplete: true, entries: [] });
    }),
    fuzzing(50),
  );
});

it('an export with an odd event is broken at that event', async () => {
  const actor = { name: 'a', role: 'admin' };
  const event = {
    position: 1,
    at: '2026-03-01T00:00:00Z',
    type: 'T',
    schemaVersion: 1,
    actor,
    data: {},
    hash: '0'.repeat(64),
  };
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...Object.keys(event)), oddValue, async (field, value) => {
      for (const given of [value, { ...event, [field]: value }])
        expect(await verifyEvents([[given]])).toMatchObject({ ok: false, broken: { position: 1 } });
    }),
    fuzzing(200),
  );
});
