import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import {
  HostledgerError,
  invalid,
  type OperationName,
  operationNames,
  operations,
  POSITION_HEADER,
  TIMEOUT_HEADER,
} from '#contracts';
import { BearerTokens } from '../principals/bearer-tokens.js';
import { loadOf } from '../requests/admission.js';
import { tooLarge } from '../requests/decode.js';
import { Dispatcher, refusalOf } from '../requests/dispatcher.js';
import { RequestRecord } from '../requests/request-record.js';
import { sendProblem } from './problem.js';
import { fieldsOf, type RoutedRequest, routeOf, type RouteParts } from './route-input.js';

const PREFIX = '/v1';

function refusalOfFastify(error: FastifyError): HostledgerError {
  if (error.statusCode === 413) return tooLarge();
  return error.statusCode && error.statusCode < 500 ? invalid('', error.message) : refusalOf(error);
}

function goneSignal(reply: FastifyReply): AbortSignal {
  const gone = new AbortController();
  reply.raw.once('close', () => gone.abort());
  return gone.signal;
}

/** Serves each operation at its route in the table. */
@Injectable()
export class HttpGateway implements OnModuleInit {
  readonly #principals = new WeakMap<FastifyRequest, string>();

  constructor(
    private readonly host: HttpAdapterHost,
    private readonly tokens: BearerTokens,
    private readonly dispatcher: Dispatcher,
    private readonly record: RequestRecord,
  ) {}

  onModuleInit(): void {
    // A plugin keeps these parsers and error handlers from other modules' routes.
    this.host.httpAdapter
      .getInstance<FastifyInstance>()
      .register(async (api) => this.#declare(api), { prefix: PREFIX });
  }

  #declare(api: FastifyInstance): void {
    // Every body is read as JSON, since curl -d calls it a form. No cookie is used, so no other site can forge a request.
    api.removeAllContentTypeParsers();
    api.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
    api.addHook('onRequest', async (_request, reply) => {
      reply.header('Cache-Control', 'no-store').header('X-Content-Type-Options', 'nosniff');
    });
    api.setErrorHandler((error: FastifyError, request, reply) => this.#refuse(request, reply, refusalOfFastify(error)));
    api.setNotFoundHandler((request, reply) =>
      this.#refuse(request, reply, invalid('operation', `no operation has this ${request.method} route; see /docs`)),
    );
    for (const name of operationNames) {
      const { method, path } = routeOf(operations[name]);
      api.route<RouteParts>({
        method,
        url: path.slice(PREFIX.length).replace(/\{(\w+)\}/g, ':$1'),
        // Before the body is read, so that a stranger cannot make the broker hold one.
        onRequest: async (request) => {
          this.#principals.set(request, await this.tokens.principalOf(request.headers.authorization));
        },
        handler: (request, reply) => this.#serve(name, request, reply),
      });
    }
  }

  async #serve(operation: OperationName, request: RoutedRequest, reply: FastifyReply): Promise<FastifyReply> {
    const outcome = await this.dispatcher.dispatch({
      transport: 'http',
      principal: this.#principals.get(request)!,
      operation,
      timeout: request.headers[TIMEOUT_HEADER.toLowerCase()]?.toString(),
      bytes: request.body?.length ?? 0,
      fields: () => fieldsOf(operations[operation], request),
      signal: loadOf(operation) === 'watches' ? goneSignal(reply) : undefined,
    });
    if (outcome instanceof HostledgerError) return sendProblem(reply, outcome);
    return reply.header(POSITION_HEADER, outcome.position).send(outcome.result);
  }

  /** For a request that never reached the dispatcher. */
  #refuse(request: FastifyRequest, reply: FastifyReply, refusal: HostledgerError): FastifyReply {
    const principal = this.#principals.get(request);
    const startedAt = performance.now() - reply.elapsedTime;
    this.record.refused({ transport: 'http', principal, operation: 'unknown', startedAt }, refusal);
    return sendProblem(reply, refusal);
  }
}
