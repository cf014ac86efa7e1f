import type { NatsConnection } from 'nats';
import { requestSubject, VIA } from '#contracts/light';
import { readObject } from './transport.js';

const DISCOVERY_TIMEOUT_MS = 1000;
const PIN_MS = 60_000;

/** After a time-out, pins requests to one live replica for a minute, because another replica may be frozen. */
export class ReplicaPinning {
  private until = 0;
  private discovery?: Promise<string>;
  private pinned = '';

  constructor(private readonly principal: string) {}

  /** The subject prefix that routes to the pinned replica. Empty when none is pinned. */
  prefix(connection: NatsConnection): string | Promise<string> {
    return performance.now() < this.until ? (this.discovery ??= this.discover(connection)) : '';
  }

  timedOut(prefix: string): void {
    // A request that was sent before the pinning began says nothing about the pinned replica.
    if (performance.now() < this.until && prefix !== this.pinned) return;
    this.until = performance.now() + PIN_MS;
    this.discovery = undefined;
  }

  /** Unpins a replica that is unavailable or overloaded. */
  end(): void {
    this.until = 0;
  }

  private async discover(connection: NatsConnection): Promise<string> {
    const replica = await connection
      .request(requestSubject(this.principal, VIA), '', { timeout: DISCOVERY_TIMEOUT_MS })
      .then(
        (message) => readObject(message.string())?.replica,
        () => undefined,
      );
    return (this.pinned = typeof replica === 'string' && /^[-\w]{1,64}$/.test(replica) ? `${VIA}.${replica}.` : '');
  }
}
