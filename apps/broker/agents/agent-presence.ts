import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Presence } from '#domain';
import { Ledger } from '#ledger';
import { PEER_ROOT } from '../keys/nats-credentials.js';
import { NatsClient } from '../connections/nats-client.js';

const SUBJECT = `${PEER_ROOT}.agent-seen`;
const PUBLISH_EVERY_MS = 5000;

/** When each cluster's agent last contacted any replica. It is a hint for people, and frees nothing. */
@Injectable()
export class AgentPresence implements Presence, OnModuleInit {
  readonly seen = new Map<string, string>();
  readonly since = new Date().toISOString();
  readonly #publishedAt = new Map<string, number>();

  constructor(
    private readonly nats: NatsClient,
    private readonly ledger: Ledger,
  ) {}

  onModuleInit(): void {
    this.nats.connection.subscribe(SUBJECT, {
      callback: (error, message) => {
        const cluster = error ? undefined : this.ledger.peek().clusters.get(message.string());
        if (cluster) this.seen.set(cluster.id, new Date().toISOString());
      },
    });
  }

  recordContact(clusterId: string): void {
    this.seen.set(clusterId, new Date().toISOString());
    const now = performance.now();
    if (!this.nats.ready || now - (this.#publishedAt.get(clusterId) ?? -Infinity) < PUBLISH_EVERY_MS) return;
    this.#publishedAt.set(clusterId, now);
    this.nats.connection.publish(SUBJECT, clusterId);
  }
}
