import { Injectable } from '@nestjs/common';
import { CommandBus, CommandHandlerNotFoundException, QueryBus, QueryHandlerNotFoundException } from '@nestjs/cqrs';
import { HostledgerError, invalid, isOperationName, operations, parseInput, type Reply } from '#contracts';
import { type Caller, Ledger } from '#ledger';
import { Admission, loadOf } from './admission.js';
import { deadlineOf, type Fields } from './decode.js';
import { type Handled, RequestRecord } from './request-record.js';
import { requestClass } from './request.js';

/** A request as a gateway hands it over. */
export interface Arrival {
  transport: Handled['transport'];
  /** From the credentials, never from the body. */
  principal: string;
  operation: string;
  timeout: string | undefined;
  /** Of the body. */
  bytes: number;
  /** Called only once the request is admitted, so that a flood is not even parsed. */
  fields: () => Fields;
  signal?: AbortSignal;
}

export function refusalOf(error: unknown): HostledgerError {
  if (error instanceof HostledgerError) return error;
  const message =
    error instanceof CommandHandlerNotFoundException || error instanceof QueryHandlerNotFoundException
      ? 'this broker has no handler for the operation, and did nothing; upgrade it'
      : "the broker failed; the cause is in the broker's log";
  return new HostledgerError('Internal', message, {}, { cause: error });
}

const unknownOperation = (name: string): HostledgerError =>
  invalid('operation', `${JSON.stringify(name.slice(0, 80))} is not an operation; they are named like claims.create`);

/** The one way from a gateway to the buses. */
@Injectable()
export class Dispatcher {
  #inProgress = 0;
  #onIdle: (() => void) | undefined;

  constructor(
    private readonly commands: CommandBus,
    private readonly queries: QueryBus,
    private readonly ledger: Ledger,
    private readonly admission: Admission,
    private readonly record: RequestRecord,
  ) {}

  /** Never rejects: a refusal is returned. */
  async dispatch(arrival: Arrival): Promise<Reply<unknown> | HostledgerError> {
    const { transport, principal } = arrival;
    const handled: Handled = { transport, principal, operation: 'unknown', startedAt: performance.now() };
    this.#inProgress++;
    try {
      const reply = await this.#run(arrival, handled);
      this.record.answered(handled, reply.position);
      return reply;
    } catch (error) {
      const refusal = refusalOf(error);
      this.record.refused(handled, refusal);
      return refusal;
    } finally {
      if (--this.#inProgress === 0) this.#onIdle?.();
    }
  }

  /** Resolves when no request is in progress. */
  idle(): Promise<void> {
    return this.#inProgress === 0 ? Promise.resolve() : new Promise((resolve) => (this.#onIdle = resolve));
  }

  async #run(arrival: Arrival, handled: Handled): Promise<Reply<unknown>> {
    const { principal, bytes, signal } = arrival;
    const operation = isOperationName(arrival.operation) ? arrival.operation : undefined;
    handled.operation = operation ?? handled.operation;
    const known = this.ledger.peek().principals.withKey(principal);
    const live = known && !known.revokedAt && !(known.expiresAt && Date.parse(known.expiresAt) <= Date.now());
    // A credential that has ended is metered by itself, so that whoever stole it cannot use up its tenant's rate.
    const tenantId = live ? known.tenantId : undefined;
    const metered = !live || tenantId !== undefined;
    const load = operation ? loadOf(operation) : 'queries';
    const account = this.admission.enter(tenantId ?? `principal ${principal}`, metered, load, bytes);
    try {
      if (!operation) throw unknownOperation(arrival.operation);
      const caller: Caller = { principal, deadline: deadlineOf(arrival.timeout) };
      // Memory may be behind, so it only picks the requests that are checked before they are read.
      const doubtful = !live || !operations[operation].roles.includes(known.role);
      if (doubtful) await this.ledger.read(caller, operation, () => {});
      const fields = arrival.fields();
      handled.requestId = fields.requestId;
      const request = new (requestClass(operation))(caller, parseInput(operation, fields), signal);
      return await (load === 'commands' ? this.commands.execute(request) : this.queries.execute(request));
    } finally {
      this.admission.leave(account, load);
    }
  }
}
