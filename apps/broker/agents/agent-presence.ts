import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Presence } from '#domain';
import { Ledger } from '#ledger';
import { PEER_ROOT } from '../nats/credentials.js';
import { NatsLink } from '../nats/nats-link.js';

const SUBJECT = `${PEER_ROOT}.agent-seen`;
const TELL_EVERY_MS = 5000;

/** When each cluster's agent was last heard by any replica. It is a hint for people, and frees nothing. */
@Injectable()
export class AgentPresence implements Presence, OnModuleInit {
  readonly seen = new Map<string, string>();
  readonly since = new Date().toISOString();
  readonly #toldAt = new Map<string, number>();

  constructor(
    private readonly link: NatsLink,
    private readonly ledger: Ledger,
  ) {}

  onModuleInit(): void {
    this.link.connection.subscribe(SUBJECT, {
      callback: (error, message) => {
        const cluster = error ? undefined : this.ledger.peek().clusters.get(message.string());
        if (cluster) this.seen.set(cluster.id, new Date().toISOString());
      },
    });
  }

  heard(clusterId: string): void {
    this.seen.set(clusterId, new Date().toISOString());
    const now = performance.now();
    if (!this.link.ready || now - (this.#toldAt.get(clusterId) ?? -Infinity) < TELL_EVERY_MS) return;
    this.#toldAt.set(clusterId, now);
    this.link.connection.publish(SUBJECT, clusterId);
  }
}
