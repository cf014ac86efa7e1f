import type { Host } from '#contracts';
import type { HostObject } from '../../kube/schemas.js';
import { hasAddress } from './host-object.js';
import type { Obstacle } from './obstacle.js';

const USUAL_PORTS = ['', '443', '623'];

/** A BMC address without what two spellings of it may differ in: the driver, letter case, a usual port, a final slash. */
function endpointOf(address = ''): { host: string; rest: string } | undefined {
  const url = URL.parse(`http://${address.toLowerCase().replace(/^[^:/]*:\/\//, '')}`);
  if (!url) return undefined;
  const port = USUAL_PORTS.includes(url.port) ? '' : url.port;
  return { host: url.hostname.replace(/^\[|[\].]$/g, ''), rest: port + url.pathname.replace(/\/+$/, '') };
}

/** Somebody else wrote an adopted object, so it may name the BMC by any name or address that the ledger has for it. */
function namesBmc(object: HostObject, { bmc }: Host): boolean {
  const [theirs, ours] = [endpointOf(object.spec?.bmc?.address), endpointOf(bmc?.address)];
  if (!theirs || theirs.rest !== ours?.rest) return false;
  const hosts = [ours.host, ...(bmc?.aliases ?? []), ...Object.values(bmc?.resolved ?? {}).flat()];
  return hosts.some((host) => host.toLowerCase() === theirs.host);
}

/** After a part swap, the ledger and the object disagree until a person mends the object. */
export function hostChange(host: Host, object: HostObject, mustBeExact: boolean): Obstacle | undefined {
  const mac = object.spec?.bootMACAddress?.toLowerCase();
  if (mac && host.bootMACAddress && mac !== host.bootMACAddress) {
    return { reason: 'HostChanged', message: 'has a new boot MAC address, which its BareMetalHost cannot be given' };
  }
  if (hasAddress(object, host.bmc) || (!mustBeExact && namesBmc(object, host))) return undefined;
  return {
    reason: 'HostChanged',
    message: 'has a new BMC address, which its BareMetalHost can be given only while detached',
  };
}
