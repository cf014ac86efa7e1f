import { SignedHead } from '#contracts';
import { hasStatus } from '../kube/api.js';
import { kinds } from '../kube/kinds.js';
import { annotationOf, type KubeObject } from '../kube/object.js';
import { MANAGED } from '../kube/names.js';
import type { Dependencies } from './dependencies.js';

const NAME = 'hostledger-agent';
const SEEN = 'hostledger.io/seen';

type LeaseObject = KubeObject & { spec?: { holderIdentity?: string; leaseDurationSeconds?: number } };

export function seenOf(lease: KubeObject): SignedHead | undefined {
  const [position, hash, signature] = annotationOf(lease, SEEN)?.split(':') ?? [];
  return SignedHead.safeParse({ position: Number(position), hash, signature }).data;
}

const textOf = ({ position, hash, signature }: SignedHead): string =>
  signature === undefined ? `${position}:${hash}` : `${position}:${hash}:${signature}`;

/** Elects the cluster's one active agent. Each renewal also stores the last head of the ledger that was seen. */
export class Lease {
  seen: SignedHead | undefined;
  /** Clocks differ, so another's Lease runs out by how long we have seen it unchanged. */
  #observed = { version: '', at: 0 };
  #held: LeaseObject | undefined;

  constructor(private readonly dependencies: Dependencies) {}

  /** Takes or renews the Lease. False if another agent has it. */
  async hold(steal = false): Promise<boolean> {
    const { api, settings } = this.dependencies;
    const address = { namespace: settings.namespace, name: NAME };
    const lease = this.#held ?? (await api.find<LeaseObject>(kinds.lease, address, { timeoutMs: this.#timeoutMs }));
    if (lease && !steal && this.#isAnothers(lease)) return false;
    if (lease && (!this.seen || lease.spec?.holderIdentity !== settings.id)) this.seen = seenOf(lease) ?? this.seen;
    const renewing = this.#held !== undefined;
    try {
      await this.#write(lease, settings.id);
      return true;
    } catch (error) {
      if (renewing && hasStatus(error, 404, 409)) return this.hold();
      if (hasStatus(error, 409)) return false;
      throw error;
    }
  }

  /** Lets the next agent start at once. If this fails, the Lease runs out instead. */
  async release(): Promise<void> {
    if (this.#held) await this.#write(this.#held, undefined).catch(() => undefined);
    this.#held = undefined;
  }

  get #timeoutMs(): number {
    return Math.max(2000, this.dependencies.settings.leaseMs / 3);
  }

  #isAnothers({ metadata, spec }: LeaseObject): boolean {
    if (!spec?.holderIdentity || spec.holderIdentity === this.dependencies.settings.id) return false;
    const now = performance.now();
    if (this.#observed.version !== metadata.resourceVersion) {
      this.#observed = { version: metadata.resourceVersion, at: now };
    }
    return now - this.#observed.at < (spec.leaseDurationSeconds ?? 0) * 1000;
  }

  async #write(lease: LeaseObject | undefined, holderIdentity: string | undefined): Promise<void> {
    const { namespace, leaseMs } = this.dependencies.settings;
    const annotations = this.seen && { [SEEN]: textOf(this.seen) };
    const renewTime = new Date().toISOString().replace('Z', '000Z');
    this.#held = undefined;
    this.#held = await this.dependencies.api.send<LeaseObject>({
      kind: kinds.lease,
      namespace,
      ...(lease ? { method: 'PUT', name: NAME } : { method: 'POST' }),
      timeoutMs: this.#timeoutMs,
      body: {
        metadata: { name: NAME, resourceVersion: lease?.metadata.resourceVersion, labels: MANAGED, annotations },
        spec: { holderIdentity, leaseDurationSeconds: Math.ceil(leaseMs / 1000), renewTime },
      },
    });
  }
}
