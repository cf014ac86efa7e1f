import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import type { Msg, Subscription } from 'nats';
import { Counter, Registry } from 'prom-client';
import {
  HostledgerError,
  inboxPrefix,
  invalid,
  isOperationName,
  operations,
  type Reply,
  SUBJECT_ROOT,
  TIMEOUT_HEADER,
  VIA,
} from '#contracts';
import { InjectLog, type Log } from '../core/log.js';
import { decodeBody } from '../requests/decode.js';
import { Dispatcher, type IncomingRequest } from '../requests/dispatcher.js';
import { SharedReply } from '../requests/shared-reply.js';
import { NatsClient } from '../connections/nats-client.js';
import { abridge } from './abridge.js';

const QUEUE_GROUP = 'hostledger';
const PRINCIPAL_AT = SUBJECT_ROOT.length + 1;
/** A reply to a longer subject, or one with other characters, is a protocol error, for which NATS disconnects the broker. */
const PLAIN_SUBJECT = /^[!-~]{1,512}$/;

function timeoutOf(message: Msg): string | undefined {
  try {
    return message.headers?.get(TIMEOUT_HEADER);
  } catch {
    // The server passes headers on unread. Ones that cannot be parsed name no timeout.
    return undefined;
  }
}

function replyTooLarge(
  operation: string,
  outcome: Reply<unknown> | HostledgerError,
  maxBytes: number,
): HostledgerError {
  const problem = `is larger than the ${maxBytes} bytes of a NATS message`;
  if (outcome instanceof HostledgerError) return new HostledgerError(outcome.code, `the reason ${problem}; use HTTP`);
  if (isOperationName(operation) && operations[operation].kind === 'query') {
    return invalid('limit', `the reply ${problem}; ask for fewer items, or use HTTP`);
  }
  const message = `the request was accepted, but its reply ${problem}; to see it, send it over HTTP under the same requestId`;
  return new HostledgerError('Internal', message, { position: outcome.position });
}

function encode(operation: string, outcome: Reply<unknown> | HostledgerError, maxBytes: number): Buffer {
  const bytesOf = (body: object): Buffer => Buffer.from(JSON.stringify(body));
  const isRefusal = outcome instanceof HostledgerError;
  const whole = bytesOf(isRefusal ? { error: outcome } : { result: outcome.result, position: outcome.position });
  if (whole.length <= maxBytes) return whole;
  const result = !isRefusal && isOperationName(operation) && abridge(operation, outcome.result, maxBytes);
  const shorter = result ? bytesOf({ result, position: outcome.position }) : whole;
  return shorter.length <= maxBytes ? shorter : bytesOf({ error: replyTooLarge(operation, outcome, maxBytes) });
}

/** Serves `hostledger.v1.<principal>.<resource>.<verb>`, sharing the requests with the other replicas. */
@Injectable()
export class NatsGateway {
  readonly #dropped: Counter;
  readonly #id = randomUUID();
  readonly #pinnedPrefix = `${VIA}.${this.#id}.`;
  #subscriptions: Subscription[] = [];

  constructor(
    private readonly nats: NatsClient,
    private readonly dispatcher: Dispatcher,
    @InjectLog() private readonly log: Log,
    registry: Registry,
  ) {
    this.#dropped = new Counter({
      name: 'hostledger_nats_dropped_total',
      help: "NATS requests that were ignored, such as for a reply subject outside the caller's inbox",
      registers: [registry],
    });
  }

  async listen(): Promise<void> {
    const subscribe = (rest: string, queue?: string): Subscription =>
      this.nats.connection.subscribe(`${SUBJECT_ROOT}.*.${rest}`, {
        queue,
        callback: (error, message) => {
          if (error) return this.log.error({ err: error }, 'the subscription to requests failed');
          this.#serve(message, queue === undefined).catch((err: unknown) =>
            this.log.error({ err }, 'a reply could not be sent'),
          );
        },
      });
    this.#subscriptions = [subscribe('>', QUEUE_GROUP), subscribe(VIA), subscribe(`${this.#pinnedPrefix}>`)];
    await this.nats.flush();
  }

  /** Leaves the queue group. Requests that the server has already sent here are still served. */
  async stopListening(): Promise<void> {
    if (this.nats.ready) await Promise.allSettled(this.#subscriptions.map((one) => one.drain()));
    else for (const one of this.#subscriptions) one.unsubscribe();
  }

  async #serve(message: Msg, isPinned: boolean): Promise<void> {
    const { subject, reply = '', data } = message;
    const dot = subject.indexOf('.', PRINCIPAL_AT);
    const principal = subject.slice(PRINCIPAL_AT, dot);
    // NATS does not check a reply subject, so a caller could have the broker publish wherever it likes.
    if (!this.nats.checksCredentials || !reply.startsWith(`${inboxPrefix(principal)}.`) || !PLAIN_SUBJECT.test(reply)) {
      this.#dropped.inc();
      this.log.debug({ principal }, "dropped a request: its reply subject is outside the caller's inbox");
      return;
    }
    const rest = subject.slice(dot + 1);
    // The queue group's wildcard also matches requests that are pinned to a replica, and the search for replicas.
    if (!isPinned && (rest === VIA || rest.startsWith(`${VIA}.`))) return;
    if (rest === VIA) return this.nats.connection.publish(reply, JSON.stringify({ replica: this.#id }));
    const operation = isPinned ? rest.slice(this.#pinnedPrefix.length) : rest;
    let prepared: { reply: Reply<unknown>; body: Buffer } | undefined;
    const incoming: IncomingRequest = {
      transport: 'nats',
      principal,
      operation,
      timeout: timeoutOf(message),
      bytes: data.length,
      fields: () => decodeBody(data),
      prepareReply: (reply) => (prepared = { reply, body: this.#encode(operation, reply) }),
    };
    const outcome = await this.dispatcher.dispatch(incoming);
    const { connection } = this.nats;
    if (connection.isClosed() || !this.nats.checksCredentials) return;
    const encoded = (): Buffer => (prepared?.reply === outcome ? prepared.body : this.#encode(operation, outcome));
    const body = outcome instanceof SharedReply ? outcome.bodyFor('nats', encoded) : encoded();
    this.dispatcher.noteReply(incoming, body.length);
    connection.publish(reply, body);
  }

  #encode(operation: string, outcome: Reply<unknown> | HostledgerError): Buffer {
    return encode(operation, outcome, this.nats.connection.info?.max_payload ?? Infinity);
  }
}
