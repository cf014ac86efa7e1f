import type { NatsConnection } from 'nats';
import { requestSubject, VIA } from '#contracts/light';
import { readObject } from './transport.js';

const ASK_MS = 1000;
const KEEP_MS = 60_000;

/** After a time-out, sends requests for a while to one replica that is alive, since another may be frozen. */
export class Detour {
  private until = 0;
  private finding?: Promise<string>;
  private found = '';

  constructor(private readonly principal: string) {}

  /** What goes before the operation in a subject: nothing, as a rule. */
  prefix(connection: NatsConnection): string | Promise<string> {
    return performance.now() < this.until ? (this.finding ??= this.find(connection)) : '';
  }

  timedOut(prefix: string): void {
    // The requests that were sent before a detour began say nothing about it.
    if (performance.now() < this.until && prefix !== this.found) return;
    this.until = performance.now() + KEEP_MS;
    this.finding = undefined;
  }

  /** The replica cannot serve, and another may. */
  end(): void {
    this.until = 0;
  }

  private async find(connection: NatsConnection): Promise<string> {
    const replica = await connection.request(requestSubject(this.principal, VIA), '', { timeout: ASK_MS }).then(
      (message) => readObject(message.string())?.replica,
      () => undefined,
    );
    return (this.found = typeof replica === 'string' && /^[-\w]{1,64}$/.test(replica) ? `${VIA}.${replica}.` : '');
  }
}
