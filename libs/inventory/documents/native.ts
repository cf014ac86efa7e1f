import { Host } from '#contracts';
import type { Fields, RawEntry } from '../findings.js';
import { readCount, readDiskGiB, readMemoryMiB } from '../values/amounts.js';
import { isFields, verbatim } from '../values/fields.js';
import { applyStatus } from '../values/status.js';
import { type Format, stateOf, textsOf, valueOf } from './format.js';
import type { Part } from './part.js';

/** What `host list -o json` prints. The fields that the ledger computes stay unused. */
const KNOWN = new Set(Object.keys(Host.shape));

const reasonOf = (flag: Part): string | undefined =>
  isFields(flag.peek()) ? flag.at('reason').verbatim() : verbatim(flag.take() || undefined);

const AMOUNTS = new Map([
  ['cpus', readCount],
  ['gpus', readCount],
  ['memoryMiB', readMemoryMiB],
  ['diskGiB', readDiskGiB],
]);

/** A list of texts, of which YAML may have taken some for numbers. */
const listOfTexts = (list: Part): unknown =>
  Array.isArray(list.peek()) ? list.items().flatMap((item) => item.scalar() ?? []) : list.take();

/** A file that was edited by hand may say `512 GB`, and YAML takes a serial of digits for a number. */
function hardwareOf(raw: RawEntry, given: Part): unknown {
  const read = (key: string, part: Part): unknown => {
    if (key === 'diskSerials')
      return Array.isArray(part.peek()) ? part.items().map((one) => one.verbatim()) : part.take();
    const amount = AMOUNTS.get(key);
    if (!amount) return part.verbatim() ?? part.take();
    return typeof part.peek() === 'string' ? valueOf(raw, part, amount) : part.take();
  };
  if (!isFields(given.peek())) return given.take();
  return Object.fromEntries(given.fields().map(([key, part]) => [key, read(key, part)]));
}

function bmcOf(bmc: Part): unknown {
  if (!isFields(bmc.peek())) return bmc.take();
  const own = bmc.fields().filter(([key]) => !['username', 'password', 'resolved'].includes(key));
  return Object.fromEntries(own.map(([key, part]) => [key, part.take()]));
}

/** A host as `host export` writes it, and as `hosts.register` takes it. */
export const nativeHosts: Format = {
  recognizes: (object: Fields, { kind }) => !kind && 'name' in object && !isFields(object.name),
  read(host, reading) {
    const raw = reading.addHost(host);
    raw.host = {
      name: host.at('name').verbatim(),
      pool: host.at('pool').verbatim() ?? host.at('pool').take(),
      bmc: bmcOf(host.at('bmc')),
      bootMACAddress: host.at('bootMACAddress').scalar(),
      macAddresses: listOfTexts(host.at('macAddresses')),
      labels: textsOf(host.at('labels')),
      annotations: textsOf(host.at('annotations')),
      hardware: hardwareOf(raw, host.at('hardware')),
      metal3: host.at('metal3').take(),
      source: textsOf(host.at('source')),
    };
    raw.login = { username: host.at('bmc', 'username').verbatim(), password: host.at('bmc', 'password').verbatim() };
    raw.maintenance = reasonOf(host.at('maintenance'));
    raw.quarantine = reasonOf(host.at('quarantine'));
    const status = stateOf(raw, host.at('state'));
    if (status) applyStatus(raw, status, reading.findings);
    // Refuse unknown fields, as the API does.
    for (const [key, part] of host.fields()) {
      if (!KNOWN.has(key) && part.isSet && part.take() !== undefined)
        (raw.problems ??= []).push(`${key.slice(0, 80)}: is not a known field`);
    }
  },
};
