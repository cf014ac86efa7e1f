import type { HostSpec } from '#contracts';
import { parseBmcAddress } from '../identity/bmc-address.js';
import { identityKeys } from '../identity/keys.js';
import { someOf } from '../model/lookup.js';
import type { Steps } from '../model/rule.js';
import type { State } from '../model/state.js';
import { type Draft, isAccepted } from './draft.js';
import { inSteps } from './plan.js';

const hasMac = ({ bootMACAddress, macAddresses }: HostSpec): boolean => Boolean(bootMACAddress ?? macAddresses);

/** Two systems of one Redfish controller are usually two blades, but only their MACs can prove it. */
export function* chassisWarnings(state: State, drafts: readonly Draft[]): Steps<string[]> {
  const byChassis = new Map<string, Map<string, HostSpec>>();
  const inImport = new Map<string, HostSpec>();
  yield* inSteps(drafts, (draft) => {
    if (!isAccepted(draft)) return;
    const { spec, hostId, known } = draft;
    inImport.set(hostId, spec);
    const { address, gateway } = spec.bmc ?? {};
    if (!address || gateway || address === known?.spec.bmc?.address || !parseBmcAddress(address).system) return;
    for (const { key, holder } of identityKeys(spec, hostId)) {
      if (holder === 'chassis') byChassis.set(key, (byChassis.get(key) ?? new Map()).set(hostId, spec));
    }
  });
  const doubtful = new Set<string>();
  yield* inSteps([...byChassis], ([key, systems]) => {
    for (const id of state.hostIndexes.keys.rivals({ key, holder: '' }, '')) {
      const { spec } = state.hosts.of(id);
      const planned = inImport.get(id) ?? spec;
      if (planned.bmc?.address === spec.bmc?.address) systems.set(id, planned);
    }
    const specs = [...systems.values()];
    if (specs.length > 1 && !specs.every(hasMac)) for (const { name } of specs) doubtful.add(name);
  });
  if (doubtful.size === 0) return [];
  return [
    `${someOf([...doubtful])}: only the system id parts hosts on one BMC. Some BMCs answer under any system id, and there is no MAC to tell whether these are one machine; give each its MAC`,
  ];
}
