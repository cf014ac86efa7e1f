import { HostInput, type HostSpec, type Input, parse } from '#contracts';

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** RFC 7396. */
function merged(target: unknown, patch: unknown): unknown {
  if (!isObject(patch)) return patch;
  const result = new Map(Object.entries(isObject(target) ? target : {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) result.delete(key);
    else if (value !== undefined) result.set(key, merged(result.get(key), value));
  }
  return Object.fromEntries(result);
}

export type HostPatch = Pick<
  Input<'hosts.update'>,
  'newName' | 'bmc' | 'bootMACAddress' | 'macAddresses' | 'labels' | 'annotations' | 'hardware' | 'metal3' | 'source'
>;

/** The host's description with a merge patch applied, and checked again, since limits hold for the whole. */
export function patchedHost({ poolId: _, ...spec }: HostSpec, patch: HostPatch): HostInput {
  const { newName, bmc, bootMACAddress, macAddresses, labels, annotations, hardware, metal3, source } = patch;
  const described = merged(spec, { bmc: spec.bmc && { resolved: null } });
  const changes = { name: newName, bmc, bootMACAddress, macAddresses, labels, annotations, hardware, metal3, source };
  return parse(HostInput, merged(described, changes));
}
