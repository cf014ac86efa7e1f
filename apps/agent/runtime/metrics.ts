import { Injectable } from '@nestjs/common';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';

/** The values of the gauges. Only the leader has any. */
export interface Readings {
  leader: number;
  on_hold: number;
  lag_seconds: number;
  queue_depth: number;
  claims: number;
  position: number;
  watches_hosts: number;
}

const gauges: [keyof Readings, string][] = [
  ['leader', "1 if this is the cluster's active agent"],
  ['on_hold', '1 while the ledger is on hold, and the agent changes nothing'],
  ['lag_seconds', 'Age of the oldest change that is not yet carried out, or how long the broker has been away'],
  ['queue_depth', 'Objects that wait to be reconciled'],
  ['claims', 'Claims that the ledger places in this cluster'],
  ['position', 'The last position of the ledger that the agent has seen'],
  ['watches_hosts', "1 while the agent follows all BareMetalHosts, or knows that Metal3's CRD is missing"],
];

@Injectable()
export class Metrics {
  readonly #registry = new Registry();
  readonly #gauges = gauges.map(
    ([key, help]) => [key, new Gauge({ name: `hostledger_agent_${key}`, help, registers: [this.#registry] })] as const,
  );
  readonly reconciles = new Histogram({
    name: 'hostledger_agent_reconcile_seconds',
    help: 'Time to reconcile one object',
    labelNames: ['kind', 'outcome'],
    buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10],
    registers: [this.#registry],
  });
  readonly requests = new Counter({
    name: 'hostledger_agent_kubernetes_requests_total',
    help: 'Requests to the API server; code 0 is no answer',
    labelNames: ['resource', 'method', 'code'],
    registers: [this.#registry],
  });
  readonly reports = new Histogram({
    name: 'hostledger_agent_report_batch_size',
    help: 'Reports in one request to the broker',
    buckets: [1, 4, 16, 64, 256],
    registers: [this.#registry],
  });

  text(readings: Readings | undefined): Promise<string> {
    for (const [key, gauge] of this.#gauges) gauge.set(readings?.[key] ?? 0);
    return this.#registry.metrics();
  }
}
