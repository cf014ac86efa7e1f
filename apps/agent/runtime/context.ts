import type { Report } from '#contracts';
import type { KubeApi } from '../kube/api.js';
import { Collection } from '../kube/collection.js';
import { kinds } from '../kube/kinds.js';
import { type Address, isDeleting, type KubeObject, labelOf } from '../kube/object.js';
import { type OnChange, Store } from '../kube/store.js';
import type { Dependencies } from './dependencies.js';
import { Desired, type Placed } from '../ledger/desired.js';
import { Feed } from '../ledger/feed.js';
import { Reporter } from '../ledger/reporter.js';
import type { Session } from '../ledger/session.js';
import { HostRecords } from '../ledger/host-records.js';
import { CLAIM } from '../kube/names.js';
import { type ClaimObject, type ClassObject, type ClusterObject, type HostObject, isPaused } from '../kube/schemas.js';
import type { Queue } from './queue.js';

export type KeyKind = 'claim' | 'class' | 'move' | 'namespace' | 'foreign' | 'webhook';

/** The reconcile context: one leadership's caches of the ledger and the cluster, and which keys each change queues. */
export class Context {
  readonly api: KubeApi;
  readonly desired = new Desired((placed) => this.#onPlaced(placed));
  readonly feed: Feed;
  readonly report: Reporter['report'];
  readonly claims: Collection<ClaimObject>;
  readonly classes: Collection<ClassObject>;
  readonly hosts: Collection<HostObject>;
  readonly hostRecords: HostRecords;
  readonly #hostListeners: OnChange<HostObject>[] = [];
  /** For the controller that follows every BareMetalHost, and so has no key for each. */
  readonly hooks = {
    onPlaced: (_: Placed): void => undefined,
    onClusterPause: (_namespace: string): void => undefined,
    beforeReport: (_: Report): Promise<void> | undefined => undefined,
  };
  readonly clusters = new Store<ClusterObject>((before, after) => {
    if (before && after && isPaused(before) === isPaused(after)) return;
    const namespace = (after ?? before)?.metadata.namespace ?? '';
    this.hooks.onClusterPause(namespace);
    this.#wakeAll(namespace);
  });
  readonly namespaces = new Store<KubeObject>((before, after) => {
    if (!before || !after || isDeleting(before) !== isDeleting(after)) this.#wakeAll((after ?? before)?.metadata.name);
  });

  constructor(
    readonly dependencies: Dependencies,
    readonly session: Session,
    private readonly queue: Queue,
  ) {
    const { api } = dependencies;
    const waking =
      (kind: KeyKind) =>
      (before?: KubeObject, after?: KubeObject): void =>
        this.wake(kind, (after ?? before)?.metadata);
    this.api = api;
    this.feed = new Feed(dependencies, session, this.desired, () => this.#onSetup());
    const reporter = new Reporter(session, (count) => dependencies.metrics.reports.observe(count));
    this.report = async (report) => {
      await this.hooks.beforeReport(report);
      return reporter.report(report);
    };
    this.hostRecords = new HostRecords(session);
    this.claims = new Collection<ClaimObject>(kinds.claim, api, session.confirm, waking('claim'));
    this.classes = new Collection<ClassObject>(kinds.class, api, session.confirm, waking('class'));
    this.hosts = new Collection<HostObject>(kinds.host, api, session.confirm, (before, after, gap) => {
      for (const listener of this.#hostListeners) listener(before, after, gap);
      for (const host of [before, after]) {
        const name = labelOf(host, CLAIM);
        if (name) this.wake('claim', { namespace: host?.metadata.namespace, name });
      }
    });
  }

  /** For a controller that must see every change of a BareMetalHost, and not only the latest state. */
  onHostChange(listener: OnChange<HostObject>): void {
    this.#hostListeners.push(listener);
  }

  wake(kind: KeyKind, address: Address | undefined): void {
    if (address) this.queue.add(`${kind}/${address.namespace}/${address.name}`);
  }

  /** For a controller whose one key is the whole cluster. */
  wakeCluster(kind: KeyKind): void {
    this.wake(kind, { namespace: '', name: '' });
  }

  /** Until this leadership ends. */
  every(ms: number, work: () => void): void {
    const timer = setInterval(work, ms).unref();
    this.session.signal.addEventListener('abort', () => clearInterval(timer));
  }

  wakeMoves(): void {
    for (const { namespace } of this.desired.moves) this.wake('move', { namespace, name: '' });
  }

  /** The namespace is missing, or is being deleted. */
  isClosed(name: string | undefined): boolean {
    const namespace = this.namespaces.get({ name: name ?? '' });
    return !namespace || isDeleting(namespace);
  }

  #onPlaced({ desired, placement }: Placed): void {
    this.hooks.onPlaced({ desired, placement });
    this.wake('class', placement.class);
    this.wake('claim', { namespace: placement.namespace, name: desired.claim.name });
    if (placement.intent === 'withdraw') for (const { metadata } of this.classes.all()) this.wake('class', metadata);
    this.wakeMoves();
  }

  #onSetup(): void {
    this.wakeCluster('webhook');
    for (const namespace of this.desired.namespaces.keys()) this.#wakeNamespace(namespace);
    for (const one of this.desired.classes.values()) this.wake('class', one);
    for (const { metadata } of this.classes.all()) this.wake('class', metadata);
    // A new grant or class may be what a refused claim lacked.
    for (const { metadata, status } of this.claims.all()) if (!status?.claimId) this.wake('claim', metadata);
    this.wakeMoves();
  }

  #wakeNamespace(namespace: string): void {
    if (this.dependencies.selfServe) this.wake('namespace', { namespace, name: '' });
  }

  #wakeAll(namespace = ''): void {
    this.#wakeNamespace(namespace);
    for (const one of this.desired.classes.values()) if (one.namespace === namespace) this.wake('class', one);
    for (const { metadata } of this.classes.in(namespace)) this.wake('class', metadata);
    for (const placed of this.desired.in(namespace)) this.#onPlaced(placed);
    for (const { metadata } of this.claims.in(namespace)) this.wake('claim', metadata);
  }
}
