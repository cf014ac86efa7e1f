import { conflict, type DomainEvent, type HostSpec } from '#contracts';
import { sourceKey } from '../identity/keys.js';
import type { HostRecord } from '../model/records.js';
import type { State } from '../model/state.js';
import { sharesAddress } from './describe.js';
import type { Draft, StagedEntry } from './draft.js';

/** Finds the host that each entry means: the one with its id in the source, or else the one with its name. */
export class Matches {
  readonly #bySource = new Map<StagedEntry, HostRecord>();
  readonly #taken = new Set<string>();
  #retired: Set<string> | undefined;

  constructor(private readonly state: State) {}

  /** Every entry is announced before the first is matched, since a renamed host leaves its name to another. */
  announce(entry: StagedEntry): void {
    const { source } = entry.host;
    if (!source) return;
    const [hostId] = this.state.hostIndexes.keys.rivals({ key: sourceKey(source), holder: '' }, '');
    if (hostId === undefined || this.#taken.has(hostId)) return;
    this.#taken.add(hostId);
    this.#bySource.set(entry, this.state.hosts.of(hostId));
  }

  hostOf(entry: StagedEntry): HostRecord | undefined {
    const named = this.state.hosts.withKey(entry.host.name);
    return this.#bySource.get(entry) ?? (named && !this.#taken.has(named.id) ? named : undefined);
  }

  /** Whether a host that was imported from the same device has been retired. */
  wasRetired({ host: { source } }: StagedEntry): boolean {
    if (!source) return false;
    this.#retired ??= new Set(
      [...this.state.hosts.all()].flatMap(({ state, spec }) =>
        state === 'Retired' && spec.source ? sourceKey(spec.source) : [],
      ),
    );
    return this.#retired.has(sourceKey(source));
  }
}

/** Names repeat across sites, so a host passes to another device of a source only if that is plainly the same machine. */
export function checkSource(known: HostRecord, spec: HostSpec, entry: StagedEntry): void {
  const [before, { source, hardware }] = [known.spec.source, entry.host];
  if (!before || !source || sourceKey(before) === sourceKey(source)) return;
  if (sharesAddress(known, spec, entry) || (hardware?.serial && hardware.serial === known.spec.hardware?.serial))
    return;
  throw conflict(
    `the host of this name is ${before.id} of ${before.url}, and has no BMC, MAC or serial in common with this one. If this is a second machine, rename one or retire the first; if not, run: hostledger host update ${known.name} --unset source`,
  );
}

/** No two hosts have one name even between two events, so a host whose name another known host takes gives it up first. */
export function* vacateNames(accepted: readonly (Draft & { spec: HostSpec })[]): Generator<DomainEvent> {
  const renamed = accepted.flatMap(({ known, spec }) => (known && known.name !== spec.name ? { known, spec } : []));
  const wanted = new Set(renamed.map(({ spec }) => spec.name));
  for (const { known } of renamed) {
    if (wanted.has(known.name))
      yield { type: 'HostUpdated', data: { hostId: known.id, spec: { ...known.spec, name: `renaming-${known.id}` } } };
  }
}
