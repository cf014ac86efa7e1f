import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import pLimit from 'p-limit';

export interface GuardLimits {
  /** For a request's body to arrive, and for its reply to be read. */
  timeoutMs: number;
  /** Requests on one connection whose replies have not left. Node would read on, however many there were. */
  pipelined: number;
  /** Connections that have shown no token. Past this the oldest is closed, or they could use up the file handles. */
  anonymous: number;
}

interface Connection {
  /** Requests that are not yet both read and answered. */
  open: number;
  /** Those among them that the broker is working on. A long poll takes a while, and that is not the client's fault. */
  working: number;
  clock?: NodeJS.Timeout;
}

/** Under TLS a request has another socket than the one that was accepted, but the same peer. */
const peerOf = ({ remoteAddress, remotePort }: Socket): string => `${remoteAddress} ${remotePort}`;

/** Bounds what an HTTP client can hold and cost, whether or not it has a token. */
export class ConnectionGuard {
  readonly #connections = new WeakMap<Socket, Connection>();
  readonly #anonymous = new Map<string, Socket>();
  readonly #oneAtATime = pLimit(1);

  constructor(private readonly limits: GuardLimits) {}

  watch(server: Server): void {
    server.on('connection', (socket) => this.#accepted(socket));
    const handlers = server.listeners('request');
    server.removeAllListeners('request').on('request', (request, response) => {
      this.#began(request, response);
      // Node goes on parsing what it has read from a connection that is closed. None of that is even routed.
      if (!request.socket.destroyed) for (const handle of handlers) handle.call(server, request, response);
    });
  }

  /** The connection has shown a token. */
  trust(socket: Socket): void {
    this.#anonymous.delete(peerOf(socket));
  }

  /** Resolves for one caller in each turn of the event loop, so that other work waits for one of them at most. */
  turn(): Promise<void> {
    return this.#oneAtATime(() => nextTurn());
  }

  /** Stops the connection's clock while the broker works. */
  async whileWorking<T>(socket: Socket, work: () => Promise<T>): Promise<T> {
    const connection = this.#connectionOf(socket);
    connection.working++;
    try {
      return await work();
    } finally {
      connection.working--;
      connection.clock?.refresh();
    }
  }

  #accepted(socket: Socket): void {
    const peer = peerOf(socket);
    this.#anonymous.set(peer, socket);
    socket.once('close', () => this.#anonymous.get(peer) === socket && this.#anonymous.delete(peer));
    for (const [oldest, other] of this.#anonymous) {
      if (this.#anonymous.size <= this.limits.anonymous) break;
      this.#anonymous.delete(oldest);
      other.destroy();
    }
  }

  #connectionOf(socket: Socket): Connection {
    const known = this.#connections.get(socket);
    if (known) return known;
    const connection: Connection = { open: 0, working: 0 };
    const expire = (): void => void (connection.open > 0 && connection.working === 0 && socket.destroy());
    connection.clock = setTimeout(expire, this.limits.timeoutMs).unref();
    socket.once('close', () => {
      clearTimeout(connection.clock);
      connection.clock = undefined;
    });
    this.#connections.set(socket, connection);
    return connection;
  }

  #began(request: IncomingMessage, response: ServerResponse): void {
    const { socket } = request;
    const connection = this.#connectionOf(socket);
    if (++connection.open > this.limits.pipelined) return void socket.destroy();
    if (connection.open === 1) connection.clock?.refresh();
    const end = (): void => {
      connection.open--;
      connection.clock?.refresh();
    };
    // A refusal can be sent before the body has come, and Node then reads that body to its end.
    response.once('finish', () => (request.complete ? end() : request.once('end', end)));
  }
}
