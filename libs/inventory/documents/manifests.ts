import { usualArch } from '#contracts';
import type { Fields, Findings, Login, RawEntry, Source } from '../findings.js';
import {
  fieldsOf,
  hasValue,
  listOf,
  partOf,
  readOrReport,
  scalarOf,
  stateOf,
  textOf,
  textsOf,
  verbatim,
} from '../values/fields.js';
import { applyStatus } from '../values/status.js';
import { readFlag } from '../values/text.js';
import { gitOpsOf } from './gitops.js';

/** Labels and annotations that belong to controllers, which would act on them if a hand-off copied them. */
const CONTROLLER_KEYS =
  /^([^/]*\.)?(metal3\.io|hostledger\.io|(kubectl|applyset)\.kubernetes\.io|argoproj\.io|fluxcd\.io|helm\.sh)\/|^(clusterctl\.)?cluster\.x-k8s\.io(\/|$)|^infrastructure\.cluster\.x-k8s\.io\/node-reuse$|^app\.kubernetes\.io\/(managed-by|instance)$/;
const isOwn = (key: string): boolean => !CONTROLLER_KEYS.test(key);

const PLACES = new Map([
  ['name', 'metadata.name'],
  ['labels', 'metadata.labels'],
  ['bootMACAddress', 'spec.bootMACAddress'],
  ['bmc.address', 'spec.bmc.address'],
]);
const placeOf = (field: string): string | undefined => PLACES.get(field);

interface Inspected {
  hardware: Fields;
  macAddresses: unknown[];
}

function inspected(details: unknown): Inspected | undefined {
  if (!hasValue(details)) return undefined;
  const { cpu, ramMebibytes, storage, systemVendor, nics } = fieldsOf(details);
  const { manufacturer, productName, serialNumber } = fieldsOf(systemVendor);
  const bytes = listOf(storage).reduce<number>((sum, disk) => sum + Number(fieldsOf(disk).sizeBytes ?? 0), 0);
  const hardware = {
    arch: textOf(fieldsOf(cpu).arch),
    cpus: fieldsOf(cpu).count ?? undefined,
    memoryMiB: ramMebibytes ?? undefined,
    diskGiB: bytes === 0 ? undefined : Math.floor(bytes / 2 ** 30),
    serial: textOf(serialNumber),
    vendor: textOf(manufacturer),
    model: textOf(productName),
  };
  // Inspection also lists ports that have no Ethernet address: InfiniBand's is 20 bytes long.
  const macs = listOf(nics).flatMap((nic) => textOf(fieldsOf(nic).mac) ?? []);
  return { hardware, macAddresses: macs.filter((mac) => mac.length <= 17 && !/^[0:]+$/.test(mac)) };
}

function annotated(raw: RawEntry, annotations: Fields, key: string): unknown {
  try {
    return JSON.parse(textOf(annotations[key]) ?? 'null');
  } catch {
    (raw.problems ??= []).push(`the annotation ${key} is not JSON`);
    return undefined;
  }
}

function useOf(spec: Fields, provisioning: Fields): string | undefined {
  const { kind, name } = fieldsOf(spec.consumerRef);
  if (hasValue(spec.consumerRef))
    return `its consumerRef is ${textOf(kind) ?? 'set to'} ${textOf(name) ?? 'something'}`;
  if (hasValue(spec.image) || hasValue(fieldsOf(provisioning.image).url)) return 'it has an image';
  return hasValue(spec.customDeploy) ? 'it has a custom deployment' : undefined;
}

function loginOf({ data, stringData }: Fields): Login {
  const read = (key: string): string | undefined => {
    const encoded = verbatim(fieldsOf(data)[key]);
    return verbatim(fieldsOf(stringData)[key]) ?? (encoded && Buffer.from(encoded, 'base64').toString());
  };
  return { username: read('username'), password: read('password') };
}

/** Kubernetes objects. A host's Secret and HardwareData may come anywhere, also in another file. */
export class Manifests {
  readonly #hosts: { raw: RawEntry; namespace: string; details: Inspected | undefined }[] = [];
  /** By file and object, and by object alone: two clusters' files may use the same names. */
  readonly #logins = new Map<string, Login[]>();
  readonly #inspected = new Map<string, Inspected[]>();

  constructor(private readonly findings: Findings) {}

  read(object: Fields, source: Source): void {
    const { name, namespace } = fieldsOf(object.metadata);
    const keep = <T>(known: Map<string, T[]>, value: T | undefined): void => {
      const key = `${verbatim(namespace) ?? ''}/${verbatim(name)}`;
      if (value)
        for (const one of [key, `${source.file} ${key}`])
          known.set(one, [value, ...(known.get(one) ?? []).slice(0, 1)]);
    };
    if (object.kind === 'BareMetalHost') this.#readHost(object, source);
    else if (object.kind === 'Secret') keep(this.#logins, loginOf(object));
    else if (object.kind === 'HardwareData') keep(this.#inspected, inspected(fieldsOf(object.spec).hardware));
    else this.findings.leaveOut(source.file, `objects of kind ${verbatim(object.kind)}`);
  }

  /** Joins related objects across files. Call it after every file has been read. */
  join(): void {
    for (const { raw, namespace, details } of this.#hosts) {
      const { host, file } = raw;
      const find = <T>(known: Map<string, T[]>, name: unknown): T | undefined => {
        const anywhere = known.get(`${namespace}/${String(name)}`);
        return (
          known.get(`${file} ${namespace}/${String(name)}`)?.[0] ?? (anywhere?.length === 1 ? anywhere[0] : undefined)
        );
      };
      const { hardware, macAddresses = [] } = find(this.#inspected, host.name) ?? details ?? {};
      const { arch } = fieldsOf(host.hardware);
      host.hardware = { ...hardware, arch: hardware?.arch ?? arch };
      if (macAddresses.length > 0) host.macAddresses = macAddresses;
      raw.login = find(this.#logins, fieldsOf(host.bmc).credentialsName);
    }
  }

  #readHost(object: Fields, source: Source): void {
    const raw: RawEntry = { ...source, host: {}, placeOf };
    const metadata = fieldsOf(object.metadata);
    const annotations = fieldsOf(metadata.annotations);
    const spec = partOf(raw, 'spec', object.spec);
    const bmc = partOf(raw, 'spec.bmc', spec.bmc);
    const saved = annotated(raw, annotations, 'baremetalhost.metal3.io/status');
    const status = fieldsOf(hasValue(object.status) ? object.status : saved);
    const provisioning = fieldsOf(status.provisioning);
    const flag = (place: string, value: unknown): boolean | undefined => readOrReport(raw, place, value, readFlag);
    const [name, namespace] = [verbatim(metadata.name), verbatim(metadata.namespace)];
    const { address, credentialsName, disableCertificateVerification, ...otherBmc } = bmc;
    const { bootMACAddress, architecture, bootMode, rootDeviceHints, raid, disablePowerOff, inspectionMode, ...more } =
      spec;
    const { networkData, preprovisioningNetworkDataName, externallyProvisioned, ...rest } = more;
    // The provider sets it for each Machine, and deletes its Secret with that Machine.
    const isMachines = hasValue(networkData) && fieldsOf(spec.consumerRef).kind === 'Metal3Machine';
    if (isMachines) this.findings.leaveOut(source.file, "a Machine's spec.networkData");
    raw.host = {
      name,
      labels: textsOf(metadata.labels, isOwn),
      annotations: textsOf(annotations, isOwn),
      bmc: { address: scalarOf(address), credentialsName: scalarOf(credentialsName) },
      bootMACAddress: scalarOf(bootMACAddress),
      hardware: { arch: readOrReport(raw, 'spec.architecture', architecture, usualArch) },
      metal3: {
        bootMode: scalarOf(bootMode),
        rootDeviceHints: rootDeviceHints ?? undefined,
        raid: raid ?? undefined,
        disableCertificateVerification: flag('spec.bmc.disableCertificateVerification', disableCertificateVerification),
        disablePowerOff: flag('spec.disablePowerOff', disablePowerOff),
        inspectionMode: scalarOf(inspectionMode),
        networkDataName: isMachines ? undefined : scalarOf(fieldsOf(networkData).name),
        preprovisioningNetworkDataName: scalarOf(preprovisioningNetworkDataName),
      },
    };
    if (name) raw.object = { name: name.trim().toLowerCase(), namespace, gitOps: gitOpsOf(metadata) };
    raw.inUse = useOf(spec, provisioning);
    if (flag('spec.externallyProvisioned', externallyProvisioned)) raw.inUse ??= 'it is externally provisioned';
    // Unmanaged only means that it has no BMC yet.
    const state = stateOf(raw, 'status.provisioning.state', provisioning.state);
    if (state && state !== 'unmanaged') applyStatus(raw, state, this.findings);
    const mark = Object.keys(annotations).find((key) => /metal3\.io\/(unhealthy|detached)$/.test(key));
    if (mark) raw.quarantine ??= `its BareMetalHost had the annotation ${mark.slice(0, 80)}`;
    for (const key of [...Object.keys(rest), ...Object.keys(otherBmc).map((key) => `bmc.${key}`)]) {
      if (!['bmc', 'consumerRef', 'image', 'customDeploy'].includes(key))
        this.findings.leaveOut(source.file, `spec.${key}`);
    }
    const given = annotated(raw, annotations, 'inspect.metal3.io/hardwaredetails');
    this.#hosts.push({ raw, namespace: namespace ?? '', details: inspected(status.hardware) ?? inspected(given) });
    this.findings.rawEntries.push(raw);
  }
}
