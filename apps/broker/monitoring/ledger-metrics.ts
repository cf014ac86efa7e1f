import { Injectable } from '@nestjs/common';
import { collectDefaultMetrics, exponentialBuckets, Gauge, Registry } from 'prom-client';
import { budgetOf, bytesStoredBy, driftCounts, fleetGauges } from '#domain';
import { Ledger } from '#ledger';
import { AgentPresence } from '../agents/agent-presence.js';
import { Commits } from '../connections/commits.js';
import { BufferedHistogram } from '../core/buffered-histogram.js';
import { Admission } from '../requests/admission.js';

type Sample = [labels: Record<string, string>, value: number];

/** The gauges are read from memory when they are scraped, so they cost a request nothing. */
@Injectable()
export class LedgerMetrics {
  constructor(
    private readonly registry: Registry,
    ledger: Ledger,
    admission: Admission,
    presence: AgentPresence,
    commits: Commits,
  ) {
    collectDefaultMetrics({ register: registry });
    const batchSize = new BufferedHistogram({
      name: 'hostledger_batch_size',
      help: 'Commands in one transaction',
      buckets: exponentialBuckets(1, 2, 10),
      registers: [registry],
    });
    commits.listen(({ requests }) => {
      if (requests > 0) batchSize.observe(requests);
    });
    this.#gauge('queue_depth', 'Commands that wait for a batch', [], () => [[{}, ledger.queueDepth]]);
    this.#gauge('requests_in_progress', 'Commands, queries and watches that are not yet answered', ['kind'], () =>
      Object.entries(admission.inProgress).map(([kind, count]) => [{ kind }, count]),
    );
    this.#gauge('ledger_position', 'The last event that this replica knows', [], () => [[{}, ledger.peek().position]]);
    this.#gauge('ledger_on_hold', '1 while the ledger is on hold', [], () => [
      [{}, Number(fleetGauges(ledger.peek()).onHold)],
    ]);
    this.#gauge('hosts', 'Hosts by pool and state', ['pool', 'state'], () =>
      fleetGauges(ledger.peek()).hosts.map(({ count, ...labels }) => [labels, count]),
    );
    this.#gauge('waiting_claims', 'Claims that have fewer hosts than they ask for', ['pool'], () =>
      fleetGauges(ledger.peek()).waitingClaims.map(({ count, ...labels }) => [labels, count]),
    );
    this.#gauge('tenant_stored_bytes', "What a tenant's claims and classes count against its budget", ['tenant'], () =>
      [...ledger.peek().tenants.live()].map(({ id, name }) => [{ tenant: name }, bytesStoredBy(ledger.peek(), id)]),
    );
    this.#gauge('tenant_budget_bytes', 'The most that a tenant may store', ['tenant'], () =>
      [...ledger.peek().tenants.live()].map((tenant) => [{ tenant: tenant.name }, budgetOf(tenant)]),
    );
    this.#gauge('drift', 'Cases of drift, as hostledger drift lists them', ['cluster', 'kind'], () =>
      driftCounts(ledger.peek(), new Date().toISOString()).map(({ count, ...labels }) => [labels, count]),
    );
    this.#gauge('agent_silence_seconds', "Time since a cluster's agent last polled any replica", ['cluster'], () =>
      [...ledger.peek().clusters.live()].map(({ id, name }) => [
        { cluster: name },
        (Date.now() - Date.parse(presence.seen.get(id) ?? presence.since)) / 1000,
      ]),
    );
  }

  #gauge(name: string, help: string, labelNames: string[], read: () => Sample[]): void {
    new Gauge({
      name: `hostledger_${name}`,
      help,
      labelNames,
      registers: [this.registry],
      collect() {
        this.reset();
        for (const [labels, value] of read()) this.set(labels, value);
      },
    });
  }
}
