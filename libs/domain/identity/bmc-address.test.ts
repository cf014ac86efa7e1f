import fc from 'fast-check';
import { expect, it } from 'vitest';
import { given, host } from '../testing/steps.js';
import { parseBmcAddress } from './bmc-address.js';

it.each([
  ['ipmi:192.0.2.1', 'ipmi', '192.0.2.1', '623', undefined],
  ['IPMI:192.0.2.1:6230', 'ipmi', '192.0.2.1', '6230', undefined],
  ['ipmi:[2001:db8::1]:6230', 'ipmi', '2001:db8::1', '6230', undefined],
  ['redfish:bmc1', 'redfish', 'bmc1', 'web', undefined],
  ['redfish+http:192.0.2.1:8000/redfish/v1/Systems/1', 'redfish+http', '192.0.2.1', '8000', '1'],
  ['redfish://192.0.2.1/redfish/v1/', 'redfish', '192.0.2.1', 'web', undefined],
  ['redfish://192.0.2.1/redfish/v1/Systems/', 'redfish', '192.0.2.1', 'web', undefined],
  ['redfish://192.0.2.1/redfish/v1/Systems/Lab//vm-1/', 'redfish', '192.0.2.1', 'web', 'lab/vm-1'],
  ['redfish://192.0.2.1/redfish/v1/Systems/lab%2Fvm-1', 'redfish', '192.0.2.1', 'web', 'lab/vm-1'],
  ['ipmi:6230', 'ipmi', 'ipmi', '6230', undefined],
  ['fe80::1', 'ipmi', 'fe80::1', '623', undefined],
])('reads %s', (address, scheme, host, port, system) => {
  expect(parseBmcAddress(address)).toMatchObject({ scheme, host, port, system });
});

it('names an unknown scheme that has no slashes', () => {
  expect(() => parseBmcAddress('imm:192.0.2.1')).toThrow('the scheme imm is unknown');
});

it('stores an address with its slashes', () => {
  const world = given(host('n1', { bmc: { address: 'redfish:192.0.2.1' } }));
  expect(world.host('n1').bmc.address).toBe('redfish://192.0.2.1');
});

it('never joins two systems that 0.1.0 kept apart, so every stored ledger opens', () => {
  const path = fc.array(fc.constantFrom('systems', 'lab', '1', '2'), { maxLength: 5 });
  const systemThen = (segments: string[]) => (segments.at(-2) === 'systems' ? segments.at(-1) : undefined);
  const systemNow = (segments: string[]) => parseBmcAddress(`redfish://192.0.2.1/${segments.join('/')}`).system;
  const areApart = (a?: string, b?: string) => a !== undefined && b !== undefined && a !== b;
  fc.assert(
    fc.property(path, path, (a, b) => {
      if (areApart(systemThen(a), systemThen(b))) expect(areApart(systemNow(a), systemNow(b))).toBe(true);
    }),
    { seed: 1, numRuns: 5000 },
  );
});
