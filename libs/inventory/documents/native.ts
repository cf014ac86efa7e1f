import { Host } from '#contracts';
import type { Fields, Findings, RawEntry, Source } from '../findings.js';
import { readCount, readDiskGiB, readMemoryMiB } from '../values/amounts.js';
import { fieldsOf, hasValue, isFields, readOrReport, scalarOf, stateOf, textsOf, verbatim } from '../values/fields.js';
import { applyStatus } from '../values/status.js';

/** Fields that `host list -o json` prints and the ledger computes. An import ignores them. */
const DERIVED = new Set(Object.keys(Host.shape));

const reasonOf = (flag: unknown): string | undefined => verbatim(isFields(flag) ? flag.reason : flag || undefined);

const AMOUNTS = new Map([
  ['cpus', readCount],
  ['gpus', readCount],
  ['memoryMiB', readMemoryMiB],
  ['diskGiB', readDiskGiB],
]);

/** A file that was edited by hand may say `512 GB`, and YAML takes a serial of digits for a number. */
function hardwareOf(raw: RawEntry, given: Fields): Fields {
  const read = (key: string, value: unknown): unknown => {
    const amount = AMOUNTS.get(key);
    if (!amount) return verbatim(value) ?? value;
    return typeof value === 'string' ? readOrReport(raw, `hardware.${key}`, value, amount) : value;
  };
  return Object.fromEntries(Object.entries(given).map(([key, value]) => [key, read(key, value)]));
}

/** A host as `host export` writes it, and as `hosts.register` takes it. */
export function readNativeHost(given: Fields, source: Source, findings: Findings): void {
  const { name, pool, bmc, bootMACAddress, macAddresses, labels, annotations, hardware, metal3, ...more } = given;
  const { state, maintenance, quarantine, ...rest } = more;
  const { username, password, resolved: _, ...controller } = fieldsOf(bmc);
  const raw: RawEntry = {
    ...source,
    host: {
      name: verbatim(name),
      pool: verbatim(pool) ?? pool ?? undefined,
      bmc: isFields(bmc) ? controller : (bmc ?? undefined),
      bootMACAddress: scalarOf(bootMACAddress),
      macAddresses: Array.isArray(macAddresses)
        ? macAddresses.flatMap((mac) => scalarOf(mac) ?? [])
        : (macAddresses ?? undefined),
      labels: textsOf(labels),
      annotations: textsOf(annotations),
      metal3: metal3 ?? undefined,
    },
    login: { username: verbatim(username), password: verbatim(password) },
    maintenance: reasonOf(maintenance),
    quarantine: reasonOf(quarantine),
  };
  raw.host.hardware = isFields(hardware) ? hardwareOf(raw, hardware) : (hardware ?? undefined);
  const status = stateOf(raw, 'state', state);
  if (status) applyStatus(raw, status, findings);
  // Refuse unknown fields, as the API does.
  for (const [key, value] of Object.entries(rest)) {
    if (!DERIVED.has(key) && hasValue(value)) (raw.problems ??= []).push(`${key.slice(0, 80)}: is not a known field`);
  }
  findings.rawEntries.push(raw);
}
