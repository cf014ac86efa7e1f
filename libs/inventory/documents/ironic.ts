import type { Fields, Findings, Sighting, Source } from '../findings.js';
import { readCount, readDiskGiB, readMemoryMiB } from '../values/amounts.js';
import {
  fieldsOf,
  hasValue,
  isFields,
  itemsOf,
  partOf,
  reading,
  scalarOf,
  stateOf,
  textOf,
  verbatim,
} from '../values/fields.js';
import { applyStatus } from '../values/status.js';
import { plainKey, readArchitecture, readFlag } from '../values/words.js';
import { bmcOfNode } from './ironic-bmc.js';

const NODE_KEYS = new Set([
  'driver',
  'driverinfo',
  'nics',
  'properties',
  'provisionstate',
  'provisioningstate',
  'uuid',
]);

const hasKey = (object: Fields, keys: ReadonlySet<string>): boolean =>
  Object.keys(object).some((key) => keys.has(plainKey(key)));

export const isPort = (object: Fields): boolean =>
  hasKey(object, new Set(['address'])) && hasKey(object, new Set(['nodeuuid']));
export const isNode = (object: Fields): boolean => hasKey(object, NODE_KEYS) && !hasKey(object, new Set(['address']));

/** The API says `driver_info` where the command line prints `Driver Info`. What is never taken stays in `rest`. */
function taker(object: Fields): { take: (...keys: string[]) => unknown; rest: Map<string, [string, unknown]> } {
  const rest = new Map(Object.entries(object).map((entry) => [plainKey(entry[0]), entry]));
  const take = (...keys: string[]): unknown => {
    const values = keys.map((key) => rest.get(key)?.[1]);
    for (const key of keys) rest.delete(key);
    return values.find(hasValue);
  };
  return { take, rest };
}

function hardwareOf(sighting: Sighting, properties: Fields): Fields {
  const read = <T>(keys: string[], parse: (text: string) => T): T | undefined => {
    const key = keys.find((one) => hasValue(properties[one]));
    return key === undefined ? undefined : reading(sighting, `properties.${key}`, properties[key], parse);
  };
  return {
    arch: read(['cpu_arch'], readArchitecture),
    cpus: read(['cpus'], readCount),
    memoryMiB: read(['memory_mb', 'ram'], readMemoryMiB),
    diskGiB: read(['local_gb', 'disk_size'], readDiskGiB),
    vendor: textOf(properties.vendor),
  };
}

function addPort({ host }: Sighting, port: unknown): void {
  const { take } = taker(isFields(port) ? port : { mac: port });
  const mac = scalarOf(take('mac', 'address'));
  if (mac === undefined) return;
  host.macAddresses = [...((host.macAddresses ?? []) as unknown[]), mac];
  if (take('pxeenabled', 'pxebootenabled') !== false) host.bootMACAddress ??= mac;
}

/** Ironic's nodes and ports. A Bifrost inventory is the same nodes, under their names. */
export class IronicNodes {
  readonly #byUuid = new Map<string, Sighting>();
  readonly #ports: Fields[] = [];

  constructor(private readonly findings: Findings) {}

  readNode(node: Fields, source: Source, key?: string): void {
    const sighting: Sighting = { ...source, host: {} };
    const { take, rest } = taker(node);
    const uuid = textOf(take('uuid'));
    const info = partOf(sighting, 'driver_info', take('driverinfo'));
    // Older Bifrost inventories keep these one level down.
    const found = bmcOfNode(
      { ...info, ...fieldsOf(info.power) },
      textOf(take('driver')),
      textOf(take('bootinterface')),
    );
    if (!found && hasValue(info)) this.findings.leaveOut(source.file, 'driver_info (where it has no BMC address)');
    const resourceClass = textOf(take('resourceclass'));
    sighting.login = found?.login;
    sighting.host = {
      name: verbatim(take('name')) ?? key ?? uuid,
      bmc: found?.bmc,
      metal3: found?.metal3,
      hardware: hardwareOf(sighting, partOf(sighting, 'properties', take('properties'))),
      labels:
        resourceClass && /^[a-z\d]([\w.-]{0,61}[a-z\d])?$/i.test(resourceClass)
          ? { 'resource-class': resourceClass }
          : undefined,
    };
    const ports = take('nics', 'ports');
    // In a reply of the API, `ports` holds links, which have no address.
    for (const port of itemsOf(sighting, 'nics', ports)) addPort(sighting, port);
    this.#readUse(sighting, take);
    for (const [title, value] of rest.values()) if (hasValue(value)) this.findings.leaveOut(source.file, title);
    if (uuid) this.#byUuid.set(uuid, sighting);
    this.findings.sightings.push(sighting);
  }

  readPort(port: Fields): void {
    this.#ports.push(port);
  }

  /** Once every file has been read. */
  join(): void {
    for (const port of this.#ports) {
      const sighting = this.#byUuid.get(textOf(taker(port).take('nodeuuid')) ?? '');
      if (sighting) addPort(sighting, port);
      else this.findings.notes.add('ports whose node is in none of the files were left out');
    }
  }

  #readUse(sighting: Sighting, take: (...keys: string[]) => unknown): void {
    const state = stateOf(sighting, 'provision_state', take('provisionstate', 'provisioningstate'));
    if (state) applyStatus(sighting, state, this.findings, true);
    if (textOf(take('instanceuuid', 'allocationuuid'))) sighting.inUse ??= 'it has an instance';
    if (hasValue(fieldsOf(take('instanceinfo')).image_source)) sighting.inUse ??= 'it has an image';
    if (reading(sighting, 'retired', take('retired'), readFlag)) sighting.quarantine ??= 'it was retired in Ironic';
    const reason = textOf(take('maintenancereason'));
    if (reading(sighting, 'maintenance', take('maintenance'), readFlag))
      sighting.maintenance = reason ?? 'in maintenance in Ironic';
  }
}
