import { FastifyAdapter } from '@nestjs/platform-fastify';
import { fastify, type FastifyServerOptions } from 'fastify';
import { invalid, limits } from '#contracts';
import type { Settings } from '../settings/settings.js';
import { sendProblem } from './problem.js';

/**
 * Nest 11 pins a Fastify with known vulnerabilities, and npm ignores the `overrides` of an installed package.
 * So the adapter is given an instance of the version that this package depends on.
 */
export function httpAdapter({ httpCert, httpKey }: Settings): FastifyAdapter {
  const options = {
    bodyLimit: limits.messageBytes,
    // For receiving a request; a long poll's answer may take longer.
    requestTimeout: 30_000,
    // A request that arrives during a shutdown is served, and its connection then closed.
    return503OnClosing: false,
    routerOptions: { maxParamLength: 16_384 },
    frameworkErrors: (_error, _request, reply) => void sendProblem(reply, invalid('', 'the URL is malformed')),
  } satisfies FastifyServerOptions;
  return new FastifyAdapter(fastify({ ...options, https: httpCert ? { cert: httpCert, key: httpKey } : null }));
}
