import { randomUUID } from 'node:crypto';
import type { Client } from '#client';
import { HostledgerError, type OperationName, operations } from '#contracts';
import type { Call } from './checker/record.js';

export interface Caller {
  principal: string;
  tenant?: string;
  client: Client;
}

/** Every request of the run and its reply, as the SDK's user saw them. */
export class History {
  readonly calls: Call[] = [];
  /** The highest that any reply has named. */
  position = 0;

  async call({ principal, tenant, client }: Caller, operation: OperationName, given: object): Promise<Call> {
    const isCommand = operations[operation].kind === 'command';
    const input = isCommand ? { requestId: randomUUID(), ...given } : given;
    const call: Call = { principal, tenant, operation, input, floor: this.position, start: performance.now() };
    this.calls.push(call);
    try {
      call.reply = await client.request(operation, input, { onRetry: () => (call.retriedAt = Date.now()) });
      this.position = Math.max(this.position, call.reply.position);
    } catch (error) {
      if (!(error instanceof HostledgerError)) throw error;
      call.error = { code: error.code, message: error.message };
    }
    call.end = performance.now();
    return call;
  }
}
