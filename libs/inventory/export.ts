import { stringify } from 'csv-stringify/sync';
import { dump } from 'js-yaml';
import type { Host, HostInput, HostState } from '#contracts';
import { needsQuoting } from './tables/cells.js';

export type ExportFormat = 'yaml' | 'json' | 'csv';

/** Includes the state and the flags, so that a host that is not free is not imported as free by another ledger. */
type Exported = HostInput & { state: HostState; maintenance?: string; quarantine?: string };

function exported(host: Host): Exported {
  const { name, pool, state, bootMACAddress, macAddresses, labels, annotations, hardware, metal3 } = host;
  const { resolved: _, ...bmc } = host.bmc ?? {};
  return {
    name,
    pool,
    state,
    maintenance: host.maintenance?.reason,
    quarantine: host.quarantine?.reason,
    bmc: host.bmc && bmc,
    bootMACAddress,
    macAddresses,
    labels: Object.keys(labels).length > 0 ? labels : undefined,
    annotations,
    hardware,
    metal3,
    source: host.source,
  };
}

/** Also escapes the control and invisible characters that JSON.stringify leaves, which a terminal would act on. */
const json = (value: unknown): string =>
  JSON.stringify(value).replace(
    /[\u007f-\u009f\u200b-\u200f\u2028-\u202e\u2060-\u2069\ufeff\ufffe\uffff]/g,
    (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

const COLUMNS: Record<string, (host: Exported) => unknown> = {
  name: ({ name }) => name,
  pool: ({ pool }) => pool,
  state: ({ state }) => state,
  'bmc.address': ({ bmc }) => bmc?.address,
  'bmc.credentialsName': ({ bmc }) => bmc?.credentialsName,
  bootMACAddress: ({ bootMACAddress }) => bootMACAddress,
  macAddresses: ({ macAddresses }) => macAddresses?.join('|'),
  labels: ({ labels }) =>
    labels &&
    Object.entries(labels)
      .map((label) => label.join('='))
      .join('|'),
  ...Object.fromEntries(
    (['arch', 'cpus', 'memoryMiB', 'diskGiB', 'gpus', 'serial', 'vendor', 'model'] as const).map((key) => [
      `hardware.${key}`,
      ({ hardware }: Exported) => hardware?.[key],
    ]),
  ),
  'bmc.aliases': ({ bmc }) => bmc?.aliases?.join('|'),
  ...Object.fromEntries(
    (['network', 'gateway', 'allowUnresolved', 'bridge', 'credentialsVersion'] as const).map((key) => [
      `bmc.${key}`,
      ({ bmc }: Exported) => bmc?.[key],
    ]),
  ),
  annotations: ({ annotations }) => annotations,
  metal3: ({ metal3 }) => metal3,
  maintenance: ({ maintenance }) => maintenance,
  quarantine: ({ quarantine }) => quarantine,
  'hardware.diskSerials': ({ hardware }) => hardware?.diskSerials,
  hostSource: ({ source }) => source,
};

const cellOf = (value: unknown): string =>
  value === undefined ? '' : typeof value === 'string' && !needsQuoting(value) ? value : json(value);

/** The text of an export, piece by piece. It imports again with no change. */
export async function* exportHosts(
  hosts: AsyncIterable<Host> | Iterable<Host>,
  format: ExportFormat,
): AsyncGenerator<string> {
  let count = 0;
  if (format === 'csv') yield stringify([Object.keys(COLUMNS)]);
  if (format === 'json') yield '{"items": [';
  for await (const host of hosts) {
    const item = exported(host);
    if (format === 'csv')
      yield stringify([Object.values(COLUMNS).map((value) => cellOf(value(item)))], { quoted_match: /[;\t]/ });
    else if (format === 'json') yield `${count > 0 ? ',' : ''}\n  ${json(item)}`;
    else yield (count > 0 ? '' : 'items:\n') + dump([item], { lineWidth: -1, noRefs: true, skipInvalid: true });
    count++;
  }
  if (format === 'json') yield '\n]}\n';
  if (format === 'yaml' && count === 0) yield 'items: []\n';
}
