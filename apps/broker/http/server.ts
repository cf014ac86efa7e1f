import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyServerOptions } from 'fastify';
import { invalid, limits } from '#contracts';
import type { Settings } from '../settings/settings.js';
import { sendProblem } from './problem.js';

export function httpServer({ httpCert, httpKey }: Settings): FastifyAdapter {
  const options = {
    bodyLimit: limits.messageBytes,
    // For receiving a request; a long poll's answer may take longer.
    requestTimeout: 30_000,
    // A request that slips in during a shutdown is served, and its connection then closed.
    return503OnClosing: false,
    routerOptions: { maxParamLength: 16_384 },
    frameworkErrors: (_error, _request, reply) => void sendProblem(reply, invalid('', 'the URL is malformed')),
  } satisfies FastifyServerOptions;
  return httpCert
    ? new FastifyAdapter({ ...options, https: { cert: httpCert, key: httpKey } })
    : new FastifyAdapter(options);
}
