import type { Server } from 'node:https';
import type { AddressInfo } from 'node:net';
import Fastify, { type FastifyInstance } from 'fastify';
import type { Logger } from 'pino';
import { pause } from '../backoff.js';
import { hasStatus, type KubeApi } from '../kube/api.js';
import { kinds } from '../kube/kinds.js';
import { WEBHOOK } from '../kube/names.js';
import type { WebhookClientConfig, WebhookConfiguration } from '../kube/schemas.js';
import { clientConfigOf, hostnameOf, PATH, type WebhookAt } from './address.js';
import { type Admit, answerTo, failure, Review } from './review.js';
import { bundleOf, pairToServe, sharedKeyPairs } from './secret.js';

const REFRESH_MS = 10_000;
const RETRY_MS = 1000;
/** A review has the object twice, and the API server takes up to 3 MiB for one. */
const BODY_BYTES = 7 * 1024 * 1024;

export interface WebhookOptions {
  at: WebhookAt;
  namespace: string;
  host: string;
  port: number;
  api: KubeApi;
  log: Logger;
  admit: Admit;
}

/** The configuration as it is, and how it should lead to this webhook. */
export interface Registration {
  configuration: WebhookConfiguration;
  clientConfig: WebhookClientConfig;
}

function explained(error: unknown): string {
  if (!hasStatus(error, 403, 404)) return String(error);
  return `${error.message}. The agent needs get and update on the Secret and the ValidatingWebhookConfiguration ${WEBHOOK}, which its chart makes`;
}

/** The admission webhook's HTTPS server. Every replica runs one, with the certificate that they share. */
export class WebhookServer {
  readonly #app: FastifyInstance<Server> = Fastify({
    https: {},
    bodyLimit: BODY_BYTES,
    requestTimeout: 30_000,
    // The API server opens spare connections, which Node does not count as idle, and would wait a minute for.
    forceCloseConnections: true,
  });
  readonly #answering = new Set<Promise<void>>();
  readonly #stop = new AbortController();
  #port = 0;
  #served: string | undefined;
  #problem: string | undefined;
  #following: Promise<void> | undefined;

  constructor(private readonly options: WebhookOptions) {
    this.#app.post(PATH, async ({ body }, reply) => {
      const request = Review.safeParse(body).data?.request;
      if (!request) return reply.code(400).send(failure(400, 'this is not an AdmissionReview of a BareMetalHost'));
      const answered = new Promise<void>((resolve) => reply.raw.once('close', resolve));
      this.#answering.add(answered);
      void answered.then(() => this.#answering.delete(answered));
      try {
        return answerTo(request, await options.admit(request));
      } catch (error) {
        options.log.warn(`cannot ask the broker about a BareMetalHost: ${String(error)}`);
        return reply
          .code(503)
          .send(failure(503, "hostledger's broker cannot be asked who drives this machine; try again"));
      }
    });
  }

  get unreadyReason(): string | undefined {
    return this.#served ? undefined : `the webhook has no certificate: ${this.#problem ?? 'starting'}`;
  }

  /** Listens, and keeps the certificate current from now on. */
  async start(): Promise<void> {
    const { host, port } = this.options;
    await this.#app.listen({ host, port });
    this.#port = (this.#app.server.address() as AddressInfo).port;
    this.#following = (async () => {
      while (!this.#stop.signal.aborted) {
        await this.refresh();
        await pause(this.#served ? REFRESH_MS : RETRY_MS, this.#stop.signal);
      }
    })();
  }

  /** Gives nothing if the cluster's objects cannot be had. The log then says why, once. */
  async refresh(): Promise<Registration | undefined> {
    const { api, at, namespace, log } = this.options;
    const { signal } = this.#stop;
    try {
      // In this order, so that a write under the configuration's version can never put an older bundle back.
      const configuration = await api.send<WebhookConfiguration>({ kind: kinds.webhook, name: WEBHOOK, signal });
      const pairs = await sharedKeyPairs(api, namespace, hostnameOf(at, namespace), signal);
      const pair = pairToServe(pairs, configuration.webhooks?.[0]?.clientConfig.caBundle);
      if (pair.cert !== this.#served) this.#app.server.setSecureContext(pair);
      this.#served = pair.cert;
      this.#problem = undefined;
      const clientConfig = clientConfigOf(at, namespace, this.#port);
      return { configuration, clientConfig: { ...clientConfig, caBundle: bundleOf(pairs) } };
    } catch (error) {
      const problem = explained(error);
      if (problem !== this.#problem && !signal.aborted) log.warn(`cannot keep the webhook's certificate: ${problem}`);
      this.#problem = problem;
      return undefined;
    }
  }

  /** Answers the reviews in progress first. */
  async close(): Promise<void> {
    this.#stop.abort();
    await Promise.all(this.#answering);
    await Promise.all([this.#app.close(), this.#following]);
  }
}
