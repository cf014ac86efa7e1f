import type { Findings, RawEntry } from '../findings.js';
import { plainKey, quoted } from './text.js';

const words = (text: string): Set<string> => new Set(text.split(' '));

const FREE = words(
  'available free idle spare unused unassigned unallocated ready inventory instock ' +
    'registering inspecting preparing matchprofile',
);
/** Ironic cleans a node on its way to `available`. One in these states may still run what it ran before. */
const BEFORE_CLEANING = words('enroll verifying manageable inspecting inspectwait');
const IN_USE = words(
  'inuse used allocated assigned production deployed deploying waitcallback deployfailed deleting rescue rescuing ' +
    'rescuewait servicing servicewait provisioned provisioning deprovisioning externallyprovisioned',
);

/** Only a word that is known to mean "free" lets a machine arrive Available. */
export function applyStatus(raw: RawEntry, status: string, { options }: Findings, isProvisioning = false): void {
  const word = plainKey(status);
  if (options.freeStatuses?.some((free) => plainKey(free) === word)) return;
  // Metal3 has the state `inspecting` too.
  if (BEFORE_CLEANING.has(word) && (isProvisioning || !FREE.has(word))) {
    raw.quarantine ??= `it may not have been cleaned: its state was ${quoted(status)} when it was imported`;
    return;
  }
  if (FREE.has(word)) return;
  // In Ironic an active node is deployed; in an asset list the word may say no more than that it is racked.
  if (IN_USE.has(word) || (isProvisioning && word === 'active')) raw.inUse ??= `its state is ${quoted(status)}`;
  else raw.quarantine ??= `it may be in use: its status was ${quoted(status)} when it was imported`;
}
