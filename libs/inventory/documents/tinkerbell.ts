import { usualArch } from '#contracts';
import type { Fields, Findings, ObjectRef, RawEntry } from '../findings.js';
import { readCount, readMemoryMiB } from '../values/amounts.js';
import { applyStatus } from '../values/status.js';
import { quoted } from '../values/text.js';
import { type Format, itemsOf, knownFlagOf, mappingOf, stateOf, valueOf } from './format.js';
import { storageOf } from './inspection.js';
import { metal3Address } from './ironic-bmc.js';
import { addPort } from './ironic.js';
import { NamedObjects, ownTextsOf, refOf } from './kubernetes.js';
import type { Part } from './part.js';

interface Connection {
  bmc: Fields;
  isInsecure: boolean;
  secret: ObjectRef;
}

/** A Machine need not name its protocol, since Tinkerbell tries each. It is IPMI unless the Machine points to Redfish. */
function connectionOf(connection: Part, namespace: string | undefined): Connection {
  const options = connection.at('providerOptions');
  const [given, port] = [connection.at('host').text(), connection.at('port').text()];
  const preferred = options.at('preferredOrder').items()[0]?.text();
  const isRedfish = preferred
    ? /gofish|redfish|dell/i.test(preferred)
    : !options.at('ipmitool').isSet && (options.at('redfish').isSet || port === '443');
  const own = options.at(isRedfish ? 'redfish' : 'ipmitool', 'port').text() ?? port;
  const unusual = own === undefined || ['0', '443', '623'].includes(own) ? undefined : own;
  const secret = connection.at('authSecretRef');
  const address = isRedfish && given ? metal3Address('redfish', { given, port: unusual }) : given;
  return {
    bmc: { address, port: isRedfish ? undefined : unusual, credentialsName: secret.at('name').text() },
    isInsecure: knownFlagOf(connection.at('insecureTLS')) ?? false,
    secret: { namespace: secret.at('namespace').text() ?? namespace, name: secret.at('name').text() },
  };
}

function readUse(raw: RawEntry, hardware: Part, findings: Findings): void {
  const [metadata, described] = [hardware.at('metadata'), hardware.at('spec', 'metadata')];
  const owner = metadata.at('labels', 'v1alpha1.tinkerbell.org/ownerName').text();
  if (owner) raw.inUse = `its owner is ${quoted(owner)}`;
  const state = stateOf(raw, described.at('state'));
  if (state) applyStatus(raw, state, findings);
  const instanceState = stateOf(raw, described.at('instance', 'state'));
  if (instanceState) applyStatus(raw, instanceState, findings, true);
  raw.cannotShowUse = !state;
  if (hardware.at('status', 'state').text() === 'Error') raw.quarantine ??= 'its Hardware was in the state "Error"';
  if (metadata.at('deletionTimestamp').text()) raw.quarantine ??= 'its Hardware was being deleted';
}

/** What Tinkerbell has read from the BMC. */
function inspectedOf(attributes: Part): Fields {
  const [product, bytes] = [attributes.at('product'), attributes.at('memory', 'totalBytes').take()];
  const disks = attributes
    .at('blockDevices')
    .items()
    .map((disk) => ({
      bytes: Number(disk.at('sizeBytes').take() ?? 0),
      serial: disk.at('serialNumber').text(),
      id: disk.at('wwn').text(),
    }));
  return {
    cpus: attributes.at('cpu', 'totalThreads').take(),
    memoryMiB: bytes === undefined ? undefined : Math.floor(Number(bytes) / 2 ** 20),
    ...storageOf(disks),
    serial: product.at('serialNumber').text(),
    vendor: product.at('vendor').text(),
    model: product.at('model').text(),
  };
}

/** A quantity of Kubernetes with no unit is in bytes. */
const readMemory = (text: string): number =>
  /^\d+$/.test(text) ? Math.floor(Number(text) / 2 ** 20) : readMemoryMiB(text);

function readHardware(raw: RawEntry, object: Part, name: string | undefined): void {
  const spec = mappingOf(raw, object.at('spec'));
  const interfaces = itemsOf(raw, spec.at('interfaces'));
  const dhcp = (interfaces[0] ?? spec).at('dhcp');
  const deviceName = itemsOf(raw, spec.at('disks'))[0]?.at('device').text();
  const found = inspectedOf(object.at('status', 'attributes', 'outOfBand'));
  raw.host = {
    name,
    labels: ownTextsOf(object.at('metadata', 'labels')),
    annotations: ownTextsOf(object.at('metadata', 'annotations')),
    hardware: {
      ...found,
      arch: valueOf(raw, dhcp.at('arch'), usualArch),
      cpus: found.cpus ?? valueOf(raw, spec.at('resources', 'cpu'), readCount),
      memoryMiB: found.memoryMiB ?? valueOf(raw, spec.at('resources', 'memory'), readMemory),
      vendor: found.vendor ?? spec.at('metadata', 'manufacturer', 'slug').text(),
    },
    metal3: {
      // False is also what a file that never set it has.
      bootMode: dhcp.at('uefi').peek() === true && dhcp.at('uefi').take() ? 'UEFI' : undefined,
      rootDeviceHints: deviceName && { deviceName },
    },
  };
  for (const nic of interfaces) addPort(raw, { mac: nic.at('dhcp', 'mac').scalar(), mayBoot: true });
}

/** Tinkerbell's Hardware, with the Machine that describes its BMC. */
export function tinkerbellHardware(findings: Findings): Format {
  const connections = new NamedObjects<Connection>();
  const hosts: { raw: RawEntry; machine: ObjectRef }[] = [];
  return {
    recognizes: (_, { apiVersion, kind }) =>
      ['tinkerbell.org/v1alpha1 Hardware', 'bmc.tinkerbell.org/v1alpha1 Machine'].includes(`${apiVersion} ${kind}`),
    read(object, reading) {
      const { namespace, name } = refOf(object);
      if (reading.kind === 'Machine')
        return connections.add(
          reading.file,
          { namespace, name },
          connectionOf(object.at('spec', 'connection'), namespace),
        );
      const raw = reading.addHost(object);
      readHardware(raw, object, name);
      readUse(raw, object, findings);
      const machine = object.at('spec', 'bmcRef');
      if (machine.take()) hosts.push({ raw, machine: { namespace, name: machine.at('name').text() } });
    },
    join() {
      for (const { raw, machine } of hosts) {
        const connection = connections.find(raw.file, machine);
        if (!connection)
          findings.noteHost(raw, 'the Machine that bmcRef names is in none of the files, so no BMC is given');
        raw.host.bmc = connection?.bmc;
        raw.secret = connection?.secret;
        if (connection?.isInsecure) Object.assign(raw.host.metal3 ?? {}, { disableCertificateVerification: true });
      }
      connections.leaveOutRest(findings, 'Machine');
    },
  };
}
