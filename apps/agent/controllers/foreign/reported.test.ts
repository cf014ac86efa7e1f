import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { NamedMachine, SeenHost } from '#contracts';
import { Reported } from './reported.js';

const address = { namespace: 'team', name: 'n1' };
const seenHost = fc.record({
  namespace: fc.constant(address.namespace),
  name: fc.constant(address.name),
  bmcAddress: fc.constantFrom('192.0.2.1', '192.0.2.2'),
  bootMACAddress: fc.constantFrom('02:00:00:00:00:01', undefined),
  control: fc.constantFrom('active', 'paused'),
  inUse: fc.boolean(),
});
const step = fc.record({
  wanted: fc.option(seenHost, { nil: undefined }),
  fate: fc.constantFrom('answered', 'lost', 'taken but unanswered'),
});

it('leaves the ledger with exactly what is wanted, and then sends nothing, whatever was lost before', () => {
  const idOf = ({ bmcAddress, bootMACAddress }: NamedMachine) => `${bmcAddress} ${bootMACAddress}`;
  const property = fc.property(fc.array(step), (steps) => {
    const reported = new Reported();
    const ledger = new Map<string, SeenHost>();
    for (const { wanted, fate } of steps) {
      const changes = reported.changesTo(address, wanted);
      reported.markUnknown([...changes.seen, ...changes.gone]);
      if (fate === 'lost') continue;
      for (const one of changes.seen) ledger.set(idOf(one), one);
      for (const one of changes.gone) ledger.delete(idOf(one));
      if (fate !== 'answered') continue;
      reported.confirm(changes);
      expect([...ledger.values()]).toEqual(wanted ? [wanted] : []);
      expect(reported.changesTo(address, wanted)).toEqual({ seen: [], gone: [] });
    }
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});
