// Preloaded into the installed command. It writes down the version of each Fastify that listens, under its port.
import { subscribe } from 'node:diagnostics_channel';
import { writeFileSync } from 'node:fs';

subscribe('fastify.initialization', ({ fastify }) => {
  fastify.server.once('listening', () => writeFileSync(`fastify-${fastify.server.address().port}`, fastify.version));
});
