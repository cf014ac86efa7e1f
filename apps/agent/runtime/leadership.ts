import { once, setMaxListeners } from 'node:events';
import { listAndWatch } from '../kube/list-and-watch.js';
import { type Kind, kinds } from '../kube/kinds.js';
import type { KubeObject } from '../kube/object.js';
import type { Store } from '../kube/store.js';
import { Session } from '../ledger/session.js';
import type { Readings } from './metrics.js';
import { Queue } from './queue.js';
import { type Controllers, type CreateControllers, reconcile } from './worker.js';
import { Context } from './context.js';
import { pause } from '../backoff.js';
import type { Lease } from './lease.js';
import type { Dependencies } from './dependencies.js';

/** One period as the active agent, under one epoch of the broker. All caches are dropped when it ends. */
export class Leadership {
  readonly #end = new AbortController();
  readonly signal: AbortSignal = this.#end.signal;
  readonly #queue: Queue;
  readonly #context: Context;
  readonly #controllers: Controllers;
  readonly #unlisted = new Set<string>();

  constructor(
    private readonly dependencies: Dependencies,
    lease: Lease,
    createControllers: CreateControllers,
  ) {
    setMaxListeners(0, this.signal);
    this.#queue = new Queue(
      dependencies.settings.concurrency,
      (key) => reconcile(this.#context, this.#controllers, key),
      () => this.#unlisted.size === 0 && this.#context.feed.isCurrent && !this.signal.aborted,
    );
    this.#context = new Context(dependencies, new Session(dependencies, lease, this.#end), this.#queue);
    this.#controllers = createControllers(this.#context);
  }

  get unreadyReason(): string | undefined {
    if (this.#unlisted.size > 0) return `${[...this.#unlisted].join(', ')} have not been listed`;
    return this.#context.feed.unreadyReason;
  }

  get readings(): Readings {
    const { session, feed, desired, hosts } = this.#context;
    return {
      leader: 1,
      on_hold: Number(session.onHold),
      lag_seconds: Math.max(this.#queue.lagMs, feed.lagMs) / 1000,
      queue_depth: this.#queue.depth,
      claims: desired.size,
      position: session.position,
      watches_hosts: Number(hosts.isSynced),
    };
  }

  end(reason: unknown): void {
    this.#end.abort(reason);
  }

  /** Returns after `stop`, once the work in progress is done. Throws if the leadership ends for another reason. */
  async run(clusterUid: string, stop: AbortSignal, onSynced: () => void): Promise<void> {
    const { session, feed, claims, classes, clusters, namespaces, hosts } = this.#context;
    const ended = once(this.signal, 'abort');
    const drain = (): void => {
      const grace = pause(this.dependencies.settings.shutdownGraceMs, this.signal);
      void Promise.race([this.#queue.close(), grace]).then(() => this.end(new Error('stopping')));
    };
    stop.addEventListener('abort', drain, { signal: this.signal });
    try {
      await session.connect(clusterUid);
      this.#queue.onIdle = onSynced;
      await Promise.all([
        this.#watch(kinds.claim, claims),
        this.#watch(kinds.class, classes),
        this.#watch(kinds.cluster, clusters),
        this.#watch(kinds.namespace, namespaces),
        // Without hand-off, the agent can do all else under rights that leave BareMetalHosts out.
        this.#watch(kinds.host, hosts, { mayBeForbidden: !this.dependencies.settings.handOff }),
        feed.follow(() => this.#queue.resume()),
        ended,
      ]);
    } catch (error) {
      this.end(error);
    }
    void this.#queue.close();
    if (!stop.aborted) this.signal.throwIfAborted();
  }

  #watch<T extends KubeObject>(kind: Kind, store: Store<T>, { mayBeForbidden = false } = {}): Promise<void> {
    this.#unlisted.add(kind.plural);
    return listAndWatch(this.dependencies, kind, store, this.signal, () => {
      if (store.isForbidden && !mayBeForbidden) return;
      this.#unlisted.delete(kind.plural);
      this.#queue.resume();
    });
  }
}
