import { usualArch } from '#contracts';
import type { Fields, Findings, RawEntry, Source } from '../findings.js';
import { readCount, readDiskGiB, readMemoryMiB } from '../values/amounts.js';
import {
  fieldsOf,
  hasValue,
  isFields,
  itemsOf,
  partOf,
  readOrReport,
  scalarOf,
  stateOf,
  textOf,
  verbatim,
} from '../values/fields.js';
import { applyStatus } from '../values/status.js';
import { plainKey, readFlag } from '../values/text.js';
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

/**
 * Reads fields by any spelling, such as the API's `driver_info` or the CLI's `Driver Info`. Unread ones stay in `rest`.
 */
function fieldReader(object: Fields): { take: (...keys: string[]) => unknown; rest: Map<string, [string, unknown]> } {
  const rest = new Map(Object.entries(object).map((entry) => [plainKey(entry[0]), entry]));
  const take = (...keys: string[]): unknown => {
    const values = keys.map((key) => rest.get(key)?.[1]);
    for (const key of keys) rest.delete(key);
    return values.find(hasValue);
  };
  return { take, rest };
}

function hardwareOf(raw: RawEntry, properties: Fields): Fields {
  const read = <T>(keys: string[], parse: (text: string) => T): T | undefined => {
    const key = keys.find((one) => hasValue(properties[one]));
    return key === undefined ? undefined : readOrReport(raw, `properties.${key}`, properties[key], parse);
  };
  return {
    arch: read(['cpu_arch'], usualArch),
    cpus: read(['cpus'], readCount),
    memoryMiB: read(['memory_mb', 'ram'], readMemoryMiB),
    diskGiB: read(['local_gb', 'disk_size'], readDiskGiB),
    vendor: textOf(properties.vendor),
  };
}

function addPort({ host }: RawEntry, port: unknown): void {
  const { take } = fieldReader(isFields(port) ? port : { mac: port });
  const mac = scalarOf(take('mac', 'address'));
  if (mac === undefined) return;
  host.macAddresses = [...((host.macAddresses ?? []) as unknown[]), mac];
  if (take('pxeenabled', 'pxebootenabled') !== false) host.bootMACAddress ??= mac;
}

/** Ironic's nodes and ports. A Bifrost inventory is the same nodes, under their names. */
export class IronicNodes {
  readonly #byUuid = new Map<string, RawEntry>();
  readonly #ports: Fields[] = [];

  constructor(private readonly findings: Findings) {}

  readNode(node: Fields, source: Source, key?: string): void {
    const raw: RawEntry = { ...source, host: {} };
    const { take, rest } = fieldReader(node);
    const uuid = textOf(take('uuid'));
    const info = partOf(raw, 'driver_info', take('driverinfo'));
    // Older Bifrost inventories keep these one level down.
    const found = bmcOfNode(
      { ...info, ...fieldsOf(info.power) },
      textOf(take('driver')),
      textOf(take('bootinterface')),
    );
    if (!found && hasValue(info)) this.findings.leaveOut(source.file, 'driver_info (where it has no BMC address)');
    const resourceClass = textOf(take('resourceclass'));
    raw.login = found?.login;
    raw.host = {
      name: verbatim(take('name')) ?? key ?? uuid,
      bmc: found?.bmc,
      metal3: found?.metal3,
      hardware: hardwareOf(raw, partOf(raw, 'properties', take('properties'))),
      labels:
        resourceClass && /^[a-z\d]([\w.-]{0,61}[a-z\d])?$/i.test(resourceClass)
          ? { 'resource-class': resourceClass }
          : undefined,
    };
    const ports = take('nics', 'ports');
    // In a reply of the API, `ports` holds links, which have no address.
    for (const port of itemsOf(raw, 'nics', ports)) addPort(raw, port);
    this.#readUse(raw, take);
    for (const [title, value] of rest.values()) if (hasValue(value)) this.findings.leaveOut(source.file, title);
    if (uuid) this.#byUuid.set(uuid, raw);
    this.findings.rawEntries.push(raw);
  }

  readPort(port: Fields): void {
    this.#ports.push(port);
  }

  /** Joins related objects across files. Call it after every file has been read. */
  join(): void {
    for (const port of this.#ports) {
      const raw = this.#byUuid.get(textOf(fieldReader(port).take('nodeuuid')) ?? '');
      if (raw) addPort(raw, port);
      else this.findings.notes.add('ports whose node is in none of the files were left out');
    }
  }

  #readUse(raw: RawEntry, take: (...keys: string[]) => unknown): void {
    const state = stateOf(raw, 'provision_state', take('provisionstate', 'provisioningstate'));
    if (state) applyStatus(raw, state, this.findings, true);
    if (textOf(take('instanceuuid', 'allocationuuid'))) raw.inUse ??= 'it has an instance';
    if (hasValue(fieldsOf(take('instanceinfo')).image_source)) raw.inUse ??= 'it has an image';
    if (readOrReport(raw, 'retired', take('retired'), readFlag)) raw.quarantine ??= 'it was retired in Ironic';
    const reason = textOf(take('maintenancereason'));
    if (readOrReport(raw, 'maintenance', take('maintenance'), readFlag))
      raw.maintenance = reason ?? 'in maintenance in Ironic';
  }
}
