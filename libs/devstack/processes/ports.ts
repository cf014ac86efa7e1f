import { randomInt } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { messageOf } from './failure.js';

export const LOOPBACK = '127.0.0.1';

// Below the range that kernels use for outgoing connections, one of which could take the port of a restarting server.
const FIRST_PORT = 15_000;
const LAST_PORT = 32_000;

const recentlyGiven: number[] = [];

function isFree(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const server = createServer((socket) => socket.destroy());
    server.once('error', () => resolve(false));
    server.listen(port, LOOPBACK, () => server.close(() => resolve(true)));
  });
}

/** A loopback port that nothing listens on, and that this process has not been given lately. */
export async function freePort(): Promise<number> {
  for (let attempt = 0; attempt < 1000; attempt++) {
    const port = randomInt(FIRST_PORT, LAST_PORT);
    if (recentlyGiven.includes(port)) continue;
    if (recentlyGiven.push(port) > 2000) recentlyGiven.shift();
    if (await isFree(port)) return port;
  }
  throw new Error(`cannot listen on any port of ${LOOPBACK} from ${FIRST_PORT} to ${LAST_PORT}`);
}

/** The port that `name` had last time in `dir` if it is still free, or else a new one. */
export async function rememberedPort(dir: string, name: string): Promise<number> {
  const file = join(dir, `${name}.port`);
  const last = existsSync(file) ? Number(readFileSync(file, 'utf8')) : NaN;
  if (Number.isInteger(last) && last >= 1024 && last <= 65_535 && (await isFree(last))) return last;
  const port = await freePort();
  writeFileSync(file, `${port}\n`);
  return port;
}

/**
 * Another process may take a port between our check and the server's bind. `start` is then called again for new ports.
 */
export async function retryIfPortTaken<T>(start: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await start();
    } catch (error) {
      if (attempt === 3 || !/address already in use/i.test(messageOf(error))) throw error;
    }
  }
}
