import type { Fields, Login } from '../findings.js';
import { textOf } from '../values/fields.js';
import { knownFlagOf } from './format.js';
import type { Part } from './part.js';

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
  if (bootInterface === 'redfish-https') return 'redfish-uefihttp';
  const media = bootInterface.includes('virtual-media');
  if (driver === 'idrac') return media ? 'idrac-virtualmedia' : 'idrac-redfish';
  return media ? 'redfish-virtualmedia' : 'redfish';
}

/** Gives a key of `driver_info`. */
export type Setting = (key: string) => Part;

/** Ironic heeds the target only if `ipmi_bridging` says so, and the transit only if that is `dual`. */
function bridgeOf(setting: Setting): Fields | undefined {
  const text = (key: string): string | undefined => setting(`ipmi_${key}`).text();
  const bridging = text('bridging')?.toLowerCase();
  if (bridging !== 'single' && bridging !== 'dual') return undefined;
  const target = { channel: text('target_channel'), address: text('target_address') };
  if (bridging === 'single') return target;
  return { ...target, transitChannel: text('transit_channel'), transitAddress: text('transit_address') };
}

export interface Endpoint {
  /** A host or a URL. */
  given: string;
  port?: string;
  /** A Redfish system's id or path. */
  system?: string;
  /** IPMI's privilege level. */
  privilege?: string;
}

/** An address as Metal3 spells it. */
export function metal3Address(scheme: string, { given, port, system, privilege }: Endpoint): string {
  const [, transport, authority = '', path = ''] = /^(?:(https?):\/\/)?([^/]*)(.*)$/is.exec(given) ?? [];
  const host = /^[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*$/i.test(authority) ? `[${authority}]` : authority;
  const systemPath = system?.includes('/') ? system.replace(/^\/?/, '/') : system && `/redfish/v1/Systems/${system}`;
  const level = privilege?.toUpperCase() ?? 'ADMINISTRATOR';
  return [
    `${scheme}${transport?.toLowerCase() === 'http' ? '+http' : ''}://${host}`,
    port ? `:${port.replace(/\.0$/, '')}` : '',
    systemPath ?? path.replace(/\/$/, ''),
    level === 'ADMINISTRATOR' ? '' : `?privilegelevel=${encodeURIComponent(level)}`,
  ].join('');
}

/** A node's BMC, from its `driver_info`. */
export function bmcOfNode(
  setting: Setting,
  driverPart: Part,
  bootInterface: Part,
): { bmc: Fields; login: Login; metal3?: Fields } | undefined {
  const present = [...FAMILIES.keys()].filter((family) => textOf(setting(`${family}_address`).peek()));
  if (present.length === 0) return undefined;
  const driver = driverPart.text() ?? '';
  const family = present.find((one) => driver.includes(one) && one !== 'drac') ?? present[0]!;
  const own = (key: string): Part => setting(`${family}_${key}`);
  const address = metal3Address(schemeOf(family, driver, family === 'redfish' ? (bootInterface.text() ?? '') : ''), {
    given: own('address').text() ?? '',
    port: own('port').text(),
    system: family === 'redfish' ? own('system_id').text() : undefined,
    privilege: family === 'ipmi' ? own('priv_level').text() : undefined,
  });
  const password = own('password').verbatim();
  // It may also be the path of a CA's certificate, which has no place in a host.
  const verifies = knownFlagOf(own('verify_ca')) ?? true;
  return {
    bmc: { address, bridge: family === 'ipmi' ? bridgeOf(setting) : undefined },
    // Ironic's API shows asterisks in place of a password.
    login: { username: own('username').verbatim(), password: password === '******' ? undefined : password },
    metal3: verifies ? undefined : { disableCertificateVerification: true },
  };
}
