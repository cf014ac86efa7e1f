import { Injectable } from '@nestjs/common';
import { Counter, Registry } from 'prom-client';
import { type HostledgerError, limits, messageOf } from '#contracts';
import { BufferedHistogram } from '../core/buffered-histogram.js';
import { InjectLog, type Log } from '../core/log.js';
import { TokenBucket } from './token-bucket.js';

export interface RequestFacts {
  transport: 'nats' | 'http';
  principal?: string;
  /** `unknown` for a name that is not in the table, which must not become a label. */
  operation: string;
  requestId?: unknown;
  /** From `performance.now`. */
  startedAt: number;
}

const SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 30];

/** Measures and logs requests. No input, result or refusal's message is logged, since any could hold a secret. */
@Injectable()
export class RequestTelemetry {
  readonly #seconds: BufferedHistogram<'operation' | 'transport'>;
  readonly #refusals: Counter<'operation' | 'code'>;
  /** A flood of requests must not flood the log, but a sample names who sends it. */
  readonly #overloadLines = new TokenBucket(1, 1);

  constructor(
    registry: Registry,
    @InjectLog() private readonly log: Log,
  ) {
    this.#seconds = new BufferedHistogram({
      name: 'hostledger_request_duration_seconds',
      help: 'Time to answer a request, by operation and transport; for a watch, with its wait',
      labelNames: ['operation', 'transport'],
      buckets: SECONDS,
      registers: [registry],
    });
    this.#refusals = new Counter({
      name: 'hostledger_refusals_total',
      help: 'Requests that were answered with an error, by operation and code',
      labelNames: ['operation', 'code'],
      registers: [registry],
    });
  }

  answered(request: RequestFacts, position: number): void {
    const ms = this.#measure(request);
    if (this.log.isLevelEnabled('debug')) this.log.debug({ ...fieldsOf(request, ms), position }, 'answered');
  }

  refused(request: RequestFacts, { code, cause }: HostledgerError): void {
    const fields = { ...fieldsOf(request, this.#measure(request)), code };
    this.#refusals.inc({ operation: request.operation, code });
    if (code === 'Internal') this.log.error({ ...fields, err: cause }, 'failed');
    else if (cause) this.log.warn({ ...fields, cause: messageOf(cause) }, 'refused');
    else this.log[code !== 'Overloaded' || this.#overloadLines.take() ? 'info' : 'debug'](fields, 'refused');
  }

  #measure({ operation, transport, startedAt }: RequestFacts): number {
    const ms = performance.now() - startedAt;
    this.#seconds.observe(ms / 1000, { operation, transport });
    return ms;
  }
}

const fieldsOf = ({ transport, principal, operation, requestId }: RequestFacts, ms: number): object => ({
  transport,
  principal,
  operation,
  requestId: typeof requestId === 'string' ? requestId.slice(0, limits.requestIdLength) : undefined,
  ms: Math.round(ms * 10) / 10,
});
