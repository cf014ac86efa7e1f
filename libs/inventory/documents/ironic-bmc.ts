import type { Fields, Login } from '../findings.js';
import { textOf, verbatim } from '../values/fields.js';

/** The prefix of each family of keys in `driver_info`, with Metal3's scheme for it. */
const FAMILIES = new Map([
  ['redfish', 'redfish'],
  ['ipmi', 'ipmi'],
  ['ilo', 'ilo4'],
  ['drac', 'idrac'],
  ['irmc', 'irmc'],
  ['ibmc', 'ibmc'],
]);

function schemeOf(family: string, driver: string, bootInterface: string): string {
  if (family === 'ilo' && driver === 'ilo5') return 'ilo5';
  if (family !== 'redfish') return FAMILIES.get(family)!;
  const media = bootInterface.includes('virtual-media');
  if (driver === 'idrac') return media ? 'idrac-virtualmedia' : 'idrac-redfish';
  return media ? 'redfish-virtualmedia' : 'redfish';
}

/** Ironic heeds the target only if `ipmi_bridging` says so, and the transit only if that is `dual`. */
function bridgeOf(info: Fields): Fields | undefined {
  const bridging = textOf(info.ipmi_bridging)?.toLowerCase();
  if (bridging !== 'single' && bridging !== 'dual') return undefined;
  const target = { channel: textOf(info.ipmi_target_channel), address: textOf(info.ipmi_target_address) };
  if (bridging === 'single') return target;
  return {
    ...target,
    transitChannel: textOf(info.ipmi_transit_channel),
    transitAddress: textOf(info.ipmi_transit_address),
  };
}

/** A node's `driver_info`, with the address as Metal3 spells it. */
export function bmcOfNode(
  info: Fields,
  driver = '',
  bootInterface = '',
): { bmc: Fields; login: Login; metal3?: Fields } | undefined {
  const present = [...FAMILIES.keys()].filter((family) => textOf(info[`${family}_address`]));
  const family = present.find((one) => driver.includes(one) && one !== 'drac') ?? present[0];
  if (!family) return undefined;
  const given = textOf(info[`${family}_address`])!;
  const [, transport, authority = '', path = ''] = /^(?:(https?):\/\/)?([^/]*)(.*)$/is.exec(given) ?? [];
  const port = textOf(info[`${family}_port`])?.replace(/\.0$/, '');
  const host = /^[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*$/i.test(authority) ? `[${authority}]` : authority;
  const scheme = schemeOf(family, driver, bootInterface) + (transport?.toLowerCase() === 'http' ? '+http' : '');
  const system = family === 'redfish' ? textOf(info.redfish_system_id) : undefined;
  const systemPath = system?.includes('/') ? system.replace(/^\/?/, '/') : system && `/redfish/v1/Systems/${system}`;
  const address = `${scheme}://${host}${port ? `:${port}` : ''}${systemPath ?? path.replace(/\/$/, '')}`;
  const password = verbatim(info[`${family}_password`]);
  return {
    bmc: { address, bridge: family === 'ipmi' ? bridgeOf(info) : undefined },
    // Ironic's API shows asterisks in place of a password.
    login: { username: verbatim(info[`${family}_username`]), password: password === '******' ? undefined : password },
    metal3: /^false$/i.test(textOf(info.redfish_verify_ca) ?? '')
      ? { disableCertificateVerification: true }
      : undefined,
  };
}
