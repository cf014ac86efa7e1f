import { usualArch } from '#contracts';
import type { Findings, ObjectRef, RawEntry } from '../findings.js';
import { fieldsOf } from '../values/fields.js';
import { applyStatus } from '../values/status.js';
import { quoted } from '../values/text.js';
import { flagOf, type Format, mappingOf, stateOf, valueOf } from './format.js';
import { gitOpsOf } from './gitops.js';
import { type Inspected, inspected } from './inspection.js';
import { NamedObjects, ownTextsOf, refOf } from './kubernetes.js';
import type { Part } from './part.js';

const PLACES = new Map([
  ['name', 'metadata.name'],
  ['labels', 'metadata.labels'],
  ['bootMACAddress', 'spec.bootMACAddress'],
  ['bmc.address', 'spec.bmc.address'],
]);
const placeOf = (field: string): string | undefined => PLACES.get(field);

const annotated = (raw: RawEntry, object: Part, key: string): Part =>
  object.at('metadata', 'annotations', key).decode((text) => {
    try {
      return JSON.parse(text.trim() || 'null');
    } catch {
      (raw.problems ??= []).push(`the annotation ${key} is not JSON`);
      return undefined;
    }
  });

function readUse(raw: RawEntry, spec: Part, status: Part, findings: Findings): void {
  const consumer = spec.at('consumerRef');
  const uses: [Part, string][] = [
    [
      consumer,
      `its consumerRef is ${consumer.at('kind').text() ?? 'set to'} ${consumer.at('name').text() ?? 'something'}`,
    ],
    [spec.at('image'), 'it has an image'],
    [status.at('provisioning', 'image', 'url'), 'it has an image'],
    [spec.at('customDeploy'), 'it has a custom deployment'],
  ];
  for (const [part, reason] of uses) if (part.isSet && part.take() !== undefined) raw.inUse ??= reason;
  if (flagOf(raw, spec.at('externallyProvisioned'))) raw.inUse ??= 'it is externally provisioned';
  // Unmanaged only means that it has no BMC yet.
  const state = stateOf(raw, status.at('provisioning', 'state'));
  if (state && state !== 'unmanaged') applyStatus(raw, state, findings);
}

/** What keeps Metal3 from using a host, whatever its state. The error's message is left out, since it may quote a URL. */
function faultsOf(metadata: Part, status: Part): string[] {
  const marks = metadata
    .at('annotations')
    .fields()
    .filter(([key]) => /metal3\.io\/(unhealthy|detached|paused)$/.test(key));
  for (const [, mark] of marks) mark.take();
  const [operational = 'OK', error] = [status.at('operationalStatus').text(), status.at('errorType').text()];
  const isWell = ['OK', 'discovered'].includes(operational);
  return [
    error ? `had the error ${quoted(error)}` : isWell ? [] : `had the operational status ${quoted(operational)}`,
    marks.map(([key]) => `had the annotation ${key.slice(0, 80)}`),
    metadata.at('deletionTimestamp').text() ? 'was being deleted' : [],
  ].flat();
}

function readHost(
  raw: RawEntry,
  object: Part,
  { name, namespace }: ObjectRef,
  findings: Findings,
): Inspected | undefined {
  const metadata = object.at('metadata');
  const given = annotated(raw, object, 'inspect.metal3.io/hardwaredetails');
  const spec = mappingOf(raw, object.at('spec'));
  const bmc = mappingOf(raw, spec.at('bmc'));
  const saved = annotated(raw, object, 'baremetalhost.metal3.io/status');
  const status = object.at('status').isSet ? object.at('status') : saved;
  // The provider sets it for each Machine, and deletes its Secret with that Machine.
  const isNetworkDataOfMachine = spec.at('consumerRef', 'kind').peek() === 'Metal3Machine';
  raw.placeOf = placeOf;
  raw.host = {
    name,
    labels: ownTextsOf(metadata.at('labels')),
    annotations: ownTextsOf(metadata.at('annotations')),
    bmc: { address: bmc.at('address').scalar(), credentialsName: bmc.at('credentialsName').scalar() },
    bootMACAddress: spec.at('bootMACAddress').scalar(),
    hardware: { arch: valueOf(raw, spec.at('architecture'), usualArch) },
    metal3: {
      bootMode: spec.at('bootMode').scalar(),
      rootDeviceHints: spec.at('rootDeviceHints').take(),
      raid: spec.at('raid').take(),
      disableCertificateVerification: flagOf(raw, bmc.at('disableCertificateVerification')),
      disablePowerOff: flagOf(raw, spec.at('disablePowerOff')),
      inspectionMode: spec.at('inspectionMode').scalar(),
      networkDataName: isNetworkDataOfMachine ? undefined : spec.at('networkData', 'name').scalar(),
      preprovisioningNetworkDataName: spec.at('preprovisioningNetworkDataName').scalar(),
    },
  };
  if (name) raw.object = { name: name.trim().toLowerCase(), namespace, gitOps: gitOpsOf(fieldsOf(metadata.peek())) };
  raw.secret = { namespace, name: bmc.at('credentialsName').text() };
  readUse(raw, spec, status, findings);
  const faults = faultsOf(metadata, status);
  if (faults.length > 0)
    raw.quarantine = [`its BareMetalHost ${faults.join(', and ')}`, raw.quarantine ?? []].flat().join('; ');
  return inspected(status.at('hardware')) ?? inspected(given);
}

/** Metal3's BareMetalHosts, and their HardwareData. */
export function bareMetalHosts(findings: Findings): Format {
  const hosts: { raw: RawEntry; ref: ObjectRef; details: Inspected | undefined }[] = [];
  const hardwareData = new NamedObjects<Inspected>();
  return {
    recognizes: (_, { kind }) => kind === 'BareMetalHost' || kind === 'HardwareData',
    read(object, reading) {
      const ref = refOf(object);
      if (reading.kind === 'BareMetalHost') {
        const raw = reading.addHost(object);
        hosts.push({ raw, ref, details: readHost(raw, object, ref, findings) });
      } else {
        const details = inspected(object.at('spec', 'hardware'));
        if (details) hardwareData.add(reading.file, ref, details);
      }
    },
    join() {
      for (const { raw, ref, details } of hosts) {
        const { hardware, macAddresses = [] } = hardwareData.find(raw.file, ref) ?? details ?? {};
        raw.host.hardware = { ...hardware, arch: hardware?.arch ?? fieldsOf(raw.host.hardware).arch };
        if (macAddresses.length > 0) raw.host.macAddresses = macAddresses;
      }
      hardwareData.leaveOutRest(findings, 'HardwareData');
    },
  };
}
