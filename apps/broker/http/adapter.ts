import { FastifyAdapter } from '@nestjs/platform-fastify';
import { fastify, type FastifyServerOptions } from 'fastify';
import { invalid, limits } from '#contracts';
import type { Settings } from '../settings/settings.js';
import { sendProblem } from './problem.js';

/**
 * Nest 11 pins a Fastify with known vulnerabilities, and npm ignores the `overrides` of an installed package.
 * So the adapter is given an instance of the version that this package depends on.
 */
export function httpAdapter({ httpCert, httpKey, httpTimeoutMs }: Settings): FastifyAdapter {
  // Node looks for late headers only this often. `ConnectionGuard` times the rest of a request.
  const timeouts = { headersTimeout: httpTimeoutMs, requestTimeout: 0, connectionsCheckingInterval: 1000 };
  const options = {
    bodyLimit: limits.messageBytes,
    // A request that arrives during a shutdown is served, and its connection then closed.
    return503OnClosing: false,
    routerOptions: { maxParamLength: 16_384 },
    frameworkErrors: (_error, _request, reply) => void sendProblem(reply, invalid('', 'the URL is malformed')),
  } satisfies FastifyServerOptions;
  const https = httpCert ? { ...timeouts, handshakeTimeout: httpTimeoutMs, cert: httpCert, key: httpKey } : null;
  return new FastifyAdapter(https ? fastify({ ...options, https }) : fastify({ ...options, http: timeouts }));
}
