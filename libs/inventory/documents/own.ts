import type { Fields, Findings, Sighting, Source } from '../findings.js';
import { applyStatus } from '../values/status.js';
import { fieldsOf, hasValue, isFields, scalarOf, textOf, textsOf, verbatim } from './fields.js';

/** What `host list -o json` shows too, and the ledger decides for itself. */
const DERIVED = new Set([
  'id',
  'version',
  'createdAt',
  'since',
  'claim',
  'bindingId',
  'releaseId',
  'needsNewCredentials',
  'origin',
]);

const reasonOf = (flag: unknown): string | undefined => verbatim(isFields(flag) ? flag.reason : flag || undefined);

/** A host as `host export` writes it, and as `hosts.register` takes it. */
export function readOwnHost(given: Fields, source: Source, findings: Findings): void {
  const { name, pool, bmc, bootMACAddress, macAddresses, labels, annotations, hardware, metal3, ...more } = given;
  const { state, maintenance, quarantine, ...rest } = more;
  const { username, password, resolved: _, ...controller } = fieldsOf(bmc);
  const serial = verbatim(fieldsOf(hardware).serial);
  const sighting: Sighting = {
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
      hardware: isFields(hardware) ? { ...hardware, serial } : (hardware ?? undefined),
      metal3: metal3 ?? undefined,
    },
    login: { username: verbatim(username), password: verbatim(password) },
    maintenance: reasonOf(maintenance),
    quarantine: reasonOf(quarantine),
  };
  const status = textOf(state);
  if (status) applyStatus(sighting, status, findings);
  // The shape is that of the API, where a misspelt field is a mistake too.
  for (const [key, value] of Object.entries(rest)) {
    if (!DERIVED.has(key) && hasValue(value))
      (sighting.problems ??= []).push(`${key.slice(0, 80)}: is not a known field`);
  }
  findings.sightings.push(sighting);
}
