import { Inject, Injectable } from '@nestjs/common';
import { CommandBus, QueryBus } from '@nestjs/cqrs';
import {
  HostledgerError,
  invalid,
  type Operation,
  type OperationName,
  operationNamed,
  operations,
  parseInput,
  type Reply,
} from '#contracts';
import { principalOnNats } from '#domain';
import { type Caller, Ledger, SYSTEM } from '#ledger';
import { Admission, loadOf } from './admission.js';
import { deadlineOf, type Fields } from './decode.js';
import { ReadView, RunRule } from './ledger-handlers.js';
import { type RequestFacts, RequestTelemetry } from './request-telemetry.js';
import { type Request, REQUEST_CLASSES, type RequestClass, type RequestClasses } from './request.js';

/** A request as a gateway hands it over. */
export interface IncomingRequest {
  transport: RequestFacts['transport'];
  /** From the credentials, never from the body. An open operation may have none, and gets the caller's address. */
  principal: string;
  isAnonymous?: boolean;
  expiresAt?: number;
  operation: string;
  timeout: string | undefined;
  /** The size of the body. */
  bytes: number;
  /** Called only once the request is admitted, so that a flood is not even parsed. */
  fields: () => Fields;
  signal?: AbortSignal;
  prepareReply?: Caller['prepareReply'];
  /** Whose share it uses. The dispatcher sets it. */
  payer?: string;
}

export function refusalOf(error: unknown): HostledgerError {
  if (error instanceof HostledgerError) return error;
  return new HostledgerError('Internal', "the broker failed; the cause is in the broker's log", {}, { cause: error });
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
    private readonly telemetry: RequestTelemetry,
    @Inject(REQUEST_CLASSES) private readonly classes: RequestClasses,
  ) {}

  /** Never rejects: a refusal is returned. */
  async dispatch(incoming: IncomingRequest): Promise<Reply<unknown> | HostledgerError> {
    const { transport, principal } = incoming;
    const facts: RequestFacts = { transport, principal, operation: 'unknown', startedAt: performance.now() };
    this.#inProgress++;
    try {
      const reply = await this.#run(incoming, facts);
      this.telemetry.answered(facts, reply.position);
      return reply;
    } catch (error) {
      const refusal = refusalOf(error);
      this.telemetry.refused(facts, refusal);
      return refusal;
    } finally {
      if (--this.#inProgress === 0) this.#onIdle?.();
    }
  }

  /** Only the gateway knows how large a reply was. */
  noteReply({ payer }: IncomingRequest, bytes: number): void {
    if (payer !== undefined) this.admission.noteReply(payer, bytes);
  }

  /** Resolves when no request is in progress. */
  idle(): Promise<void> {
    return this.#inProgress === 0 ? Promise.resolve() : new Promise((resolve) => (this.#onIdle = resolve));
  }

  async #run(incoming: IncomingRequest, facts: RequestFacts): Promise<Reply<unknown>> {
    const { bytes, signal, expiresAt } = incoming;
    const natsName = incoming.transport === 'nats' ? incoming.principal : undefined;
    const principal = natsName === undefined ? incoming.principal : principalOnNats(this.ledger.peek(), natsName);
    facts.principal = principal;
    const operation = operationNamed(incoming.operation);
    facts.operation = operation ?? facts.operation;
    const known = this.ledger.peek().principals.withKey(principal);
    const isOwn = known && (natsName === undefined || natsName === (known.natsName ?? known.name));
    const live = isOwn && !known.revokedAt && !(known.expiresAt && Date.parse(known.expiresAt) <= Date.now());
    // A revoked or expired credential has a rate limit of its own, so that whoever stole it cannot use up its tenant's.
    const tenantId = live ? known.tenantId : undefined;
    const rateLimited = !live || tenantId !== undefined;
    const load = operation ? loadOf(operation) : 'queries';
    const key = incoming.isAnonymous ? `anybody ${operation}` : (tenantId ?? `principal ${incoming.principal}`);
    const leave = this.admission.enter(key, rateLimited, load, bytes);
    if (rateLimited && !incoming.isAnonymous) incoming.payer = key;
    try {
      if (!operation) throw unknownOperation(incoming.operation);
      const caller: Caller = { principal, natsName, deadline: deadlineOf(incoming.timeout), expiresAt };
      // A handler of its own may reply with something other than the rule's result, which can be large.
      if (!this.classes[operation]) caller.prepareReply = incoming.prepareReply;
      if (!known && natsName !== undefined) caller.principal = await this.#lookUp(natsName);
      // A caller without permission is refused before its input is parsed. Memory may be stale, so the ledger decides.
      const { isOpen, roles }: Operation = operations[operation];
      const looksForbidden = !isOpen && (!live || !roles.includes(known.role));
      if (looksForbidden) await this.ledger.authorize(caller, operation);
      if (load === 'commands') this.ledger.checkBacklog(caller);
      const fields = incoming.fields();
      facts.requestId = fields.requestId;
      const request = this.#requestOf(operation, caller, fields, signal);
      return await (load === 'commands' ? this.commands.execute(request) : this.queries.execute(request));
    } finally {
      leave();
    }
  }

  /** Another replica may have made the principal a moment ago. */
  async #lookUp(natsName: string): Promise<string> {
    return (await this.ledger.read(SYSTEM, 'principals.self', (state) => principalOnNats(state, natsName))).result;
  }

  #requestOf<N extends OperationName>(
    name: N,
    caller: Caller,
    fields: Fields,
    signal?: AbortSignal,
  ): Request<OperationName> {
    const own: RequestClass<N> | undefined = this.classes[name];
    const Message: RequestClass<N> = own ?? (operations[name].kind === 'command' ? RunRule : ReadView);
    return new Message(name, caller, parseInput(name, fields), signal);
  }
}
