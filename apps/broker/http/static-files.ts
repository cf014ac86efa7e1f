import type { FastifyStaticOptions } from '@fastify/static';

/** The headers of a page, or of a file that it loads, under this content security policy. */
export const securityHeaders = (policy: string): Record<string, string> => ({
  'Content-Security-Policy': policy,
  'X-Content-Type-Options': 'nosniff',
  'Referrer-Policy': 'no-referrer',
  'Cross-Origin-Resource-Policy': 'same-origin',
});

export const staticOptions = (policy: string, cachingOf: (file: string) => string): Partial<FastifyStaticOptions> => ({
  // Each file gets a route of its own at start-up, so no request ever names a path on disk.
  wildcard: false,
  acceptRanges: false,
  // Both come from a file's size and time, which a reproducible build can keep the same for a new page.
  etag: false,
  lastModified: false,
  setHeaders: (reply, file) => void reply.headers({ ...securityHeaders(policy), 'Cache-Control': cachingOf(file) }),
});
