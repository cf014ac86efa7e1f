import { once, setMaxListeners } from 'node:events';
import { follow } from '../kube/follow.js';
import { type Kind, kinds } from '../kube/kinds.js';
import type { KubeObject } from '../kube/object.js';
import type { Store } from '../kube/store.js';
import { Session } from '../ledger/session.js';
import type { Readings } from '../operating/metrics.js';
import { Queue } from '../reconciling/queue.js';
import { reconcile } from '../reconciling/reconcile.js';
import { Scope } from '../reconciling/scope.js';
import { pause } from './backoff.js';
import type { Lease } from './lease.js';
import type { Parts } from './parts.js';

/** One spell as the active agent, under one epoch. Nothing that it has cached outlives it. */
export class Term {
  readonly #end = new AbortController();
  readonly signal: AbortSignal = this.#end.signal;
  readonly #queue: Queue;
  readonly #scope: Scope;
  readonly #unlisted = new Set<string>();

  constructor(
    private readonly parts: Parts,
    lease: Lease,
  ) {
    setMaxListeners(0, this.signal);
    this.#queue = new Queue(
      parts.settings.concurrency,
      (key) => reconcile(this.#scope, key),
      () => this.#unlisted.size === 0 && this.#scope.feed.isCurrent && !this.signal.aborted,
    );
    this.#scope = new Scope(parts, new Session(parts, lease, this.#end), this.#queue);
  }

  get trouble(): string | undefined {
    if (this.#unlisted.size > 0) return `${[...this.#unlisted].join(', ')} have not been listed`;
    return this.#scope.feed.trouble;
  }

  get readings(): Readings {
    const { session, feed, desired } = this.#scope;
    return {
      leader: 1,
      on_hold: Number(session.onHold),
      lag_seconds: Math.max(this.#queue.lagMs, feed.lagMs) / 1000,
      queue_depth: this.#queue.depth,
      claims: desired.size,
      position: session.position,
    };
  }

  end(reason: unknown): void {
    this.#end.abort(reason);
  }

  /** Returns after `stop`, once the work in progress is done. Throws if the term ends for another reason. */
  async run(clusterUid: string, stop: AbortSignal, onSynced: () => void): Promise<void> {
    const { session, feed, claims, classes, clusters, namespaces, hosts } = this.#scope;
    const ended = once(this.signal, 'abort');
    const drain = (): void => {
      const grace = pause(this.parts.settings.shutdownGraceMs, this.signal);
      void Promise.race([this.#queue.close(), grace]).then(() => this.end(new Error('stopping')));
    };
    stop.addEventListener('abort', drain, { signal: this.signal });
    try {
      await session.connect(clusterUid);
      this.#queue.onIdle = onSynced;
      await Promise.all([
        this.#follow(kinds.claim, claims),
        this.#follow(kinds.class, classes),
        this.#follow(kinds.cluster, clusters),
        this.#follow(kinds.namespace, namespaces),
        this.parts.settings.handOff && this.#follow(kinds.host, hosts),
        feed.follow(() => this.#queue.resume()),
        ended,
      ]);
    } catch (error) {
      this.end(error);
    }
    void this.#queue.close();
    if (!stop.aborted) this.signal.throwIfAborted();
  }

  #follow<T extends KubeObject>(kind: Kind, store: Store<T>): Promise<void> {
    this.#unlisted.add(kind.plural);
    return follow(this.parts, kind, store, this.signal, () => {
      this.#unlisted.delete(kind.plural);
      this.#queue.resume();
    });
  }
}
