import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { type ConsoleFile, readConsoleFiles } from './files.js';

const policy = [
  "default-src 'none'",
  ...['script', 'style', 'img', 'font', 'connect'].map((kind) => `${kind}-src 'self'`),
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join('; ');

const headers = {
  'Content-Security-Policy': policy,
  'X-Content-Type-Options': 'nosniff',
  'Referrer-Policy': 'no-referrer',
  'Cross-Origin-Resource-Policy': 'same-origin',
  Vary: 'Accept-Encoding',
};

/** The first segments of the console's own URLs. The page itself tells the rest apart. */
const SECTIONS = ['hosts', 'claims', 'attention', 'audit'];

/** An asset's name holds a hash of its content. */
const FOREVER = 'public, max-age=31536000, immutable';

async function send(reply: FastifyReply, file: ConsoleFile, caching: string): Promise<FastifyReply> {
  reply.headers({ ...headers, 'Cache-Control': caching }).type(file.type);
  return /\bgzip\b(?!;\s*q=0(\.0*)?\s*(,|$))/.test(reply.request.headers['accept-encoding'] ?? '')
    ? reply.header('Content-Encoding', 'gzip').send(await file.gzipped())
    : reply.send(file.body);
}

/** Serves the web console. Its files hold no data, so they need no token. */
@Injectable()
export class ConsoleRoutes implements OnModuleInit {
  constructor(private readonly host: HttpAdapterHost) {}

  async onModuleInit(): Promise<void> {
    const server = this.host.httpAdapter.getInstance<FastifyInstance>();
    const files = await readConsoleFiles();
    for (const path of ['/', ...SECTIONS.flatMap((section) => [`/${section}`, `/${section}/*`])]) {
      server.get(path, (_, reply) =>
        files
          ? send(reply, files.page, 'no-cache')
          : reply.code(404).send('The console has not been built. Run `npm run build`, and start the broker again.\n'),
      );
    }
    for (const [name, file] of files?.assets ?? []) {
      server.get(`/assets/${name}`, (_, reply) => send(reply, file, name.endsWith('.txt') ? 'no-cache' : FOREVER));
    }
  }
}
