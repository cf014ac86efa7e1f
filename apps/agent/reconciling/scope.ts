import type { KubeApi } from '../kube/api.js';
import { Collection } from '../kube/collection.js';
import { kinds } from '../kube/kinds.js';
import { type Address, hasAnnotation, isDeleting, type KubeObject, labelOf } from '../kube/object.js';
import { Store } from '../kube/store.js';
import type { Parts } from '../leading/parts.js';
import { Desired, type Placed } from '../ledger/desired.js';
import { Feed } from '../ledger/feed.js';
import { Reporter } from '../ledger/reporter.js';
import type { Session } from '../ledger/session.js';
import type { HostObject } from '../metal3/host-object.js';
import { HostRecords } from '../metal3/records.js';
import { CleaningWitness } from '../metal3/witness.js';
import { CLAIM, CLUSTER_PAUSED } from '../resources/names.js';
import type { ClaimObject, ClassObject, ClusterObject } from '../resources/schemas.js';
import type { Queue } from './queue.js';

export type KeyKind = 'claim' | 'class' | 'move' | 'namespace';

export const isPaused = (object: ClusterObject | undefined): boolean =>
  object?.spec?.paused === true || hasAnnotation(object, CLUSTER_PAUSED);

/** Both sides as one term sees them, and which keys each change wakes. */
export class Scope {
  readonly api: KubeApi;
  readonly desired = new Desired((placed) => this.#onPlaced(placed));
  readonly feed: Feed;
  readonly report: Reporter['report'];
  readonly claims: Collection<ClaimObject>;
  readonly classes: Collection<ClassObject>;
  readonly hosts: Collection<HostObject>;
  readonly hostRecords: HostRecords;
  readonly witness = new CleaningWitness();
  readonly clusters = new Store<ClusterObject>((before, after) => {
    if (!before || !after || isPaused(before) !== isPaused(after)) this.#wakeAll((after ?? before)?.metadata.namespace);
  });
  readonly namespaces = new Store<KubeObject>((before, after) => {
    if (!before || !after || isDeleting(before) !== isDeleting(after)) this.#wakeAll((after ?? before)?.metadata.name);
  });

  constructor(
    readonly parts: Parts,
    readonly session: Session,
    private readonly queue: Queue,
  ) {
    const { api } = parts;
    const waking =
      (kind: KeyKind) =>
      (before?: KubeObject, after?: KubeObject): void =>
        this.wake(kind, (after ?? before)?.metadata);
    this.api = api;
    this.feed = new Feed(parts, session, this.desired, () => this.#onSetup());
    this.report = new Reporter(session, parts.metrics).report;
    this.hostRecords = new HostRecords(session);
    this.claims = new Collection<ClaimObject>(kinds.claim, api, session.confirm, waking('claim'));
    this.classes = new Collection<ClassObject>(kinds.class, api, session.confirm, waking('class'));
    this.hosts = new Collection<HostObject>(kinds.host, api, session.confirm, (before, after, gap) => {
      this.witness.observe(before, after, gap);
      for (const host of [before, after]) {
        const name = labelOf(host, CLAIM);
        if (name) this.wake('claim', { namespace: host?.metadata.namespace, name });
      }
    });
  }

  wake(kind: KeyKind, address: Address | undefined): void {
    if (address) this.queue.add(`${kind}/${address.namespace}/${address.name}`);
  }

  wakeMoves(): void {
    for (const { namespace } of this.desired.moves) this.wake('move', { namespace, name: '' });
  }

  /** The namespace is gone, or on its way. */
  isClosed(name: string | undefined): boolean {
    const namespace = this.namespaces.get({ name: name ?? '' });
    return !namespace || isDeleting(namespace);
  }

  #onPlaced({ desired, placement }: Placed): void {
    this.wake('class', placement.class);
    this.wake('claim', { namespace: placement.namespace, name: desired.claim.name });
    if (placement.intent === 'withdraw') for (const { metadata } of this.classes.all()) this.wake('class', metadata);
    this.wakeMoves();
  }

  #onSetup(): void {
    for (const namespace of this.desired.namespaces.keys()) this.#wakeNamespace(namespace);
    for (const one of this.desired.classes.values()) this.wake('class', one);
    for (const { metadata } of this.classes.all()) this.wake('class', metadata);
    // A new grant or class may be what a refused claim lacked.
    for (const { metadata, status } of this.claims.all()) if (!status?.claimId) this.wake('claim', metadata);
    this.wakeMoves();
  }

  #wakeNamespace(namespace: string): void {
    if (this.parts.selfServe) this.wake('namespace', { namespace, name: '' });
  }

  #wakeAll(namespace = ''): void {
    this.#wakeNamespace(namespace);
    for (const one of this.desired.classes.values()) if (one.namespace === namespace) this.wake('class', one);
    for (const { metadata } of this.classes.in(namespace)) this.wake('class', metadata);
    for (const placed of this.desired.in(namespace)) this.#onPlaced(placed);
    for (const { metadata } of this.claims.in(namespace)) this.wake('claim', metadata);
  }
}
