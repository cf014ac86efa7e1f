import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** One connection through a relay. */
export interface Link {
  client: Socket;
  server: Socket;
  /** While set, what the client sends gathers here instead of being passed on. */
  held?: Buffer[];
  /** The server's answers are thrown away. */
  deaf?: boolean;
  cut(): void;
  /** Passes on what was held. */
  resume(): void;
}

/** Takes the chunk over if it returns true. */
type Trap = (chunk: Buffer, link: Link) => boolean;

/** A TCP relay between two of our own processes on loopback, which a fault can make misbehave. */
export class Relay {
  port = 0;
  trap: Trap | undefined;
  /** Added to each of the server's answers. */
  delayMs = 0;
  readonly links = new Set<Link>();
  readonly #server = createServer({ noDelay: true }, (client) => this.#join(client));

  constructor(public targetPort: number) {}

  static async to(targetPort: number): Promise<Relay> {
    const relay = new Relay(targetPort);
    await once(relay.#server.listen(0, '127.0.0.1'), 'listening');
    relay.port = (relay.#server.address() as AddressInfo).port;
    return relay;
  }

  close(): void {
    this.#server.close();
    for (const link of this.links) link.cut();
  }

  #join(client: Socket): void {
    const server = connect({ host: '127.0.0.1', port: this.targetPort, noDelay: true });
    const link: Link = {
      client,
      server,
      cut: () => {
        this.links.delete(link);
        client.destroy();
        server.destroy();
      },
      resume: () => {
        for (const chunk of link.held ?? []) server.write(chunk);
        link.held = undefined;
      },
    };
    this.links.add(link);
    client.on('data', (chunk: Buffer) => {
      if (link.held) link.held.push(chunk);
      else if (!this.trap?.(chunk, link)) server.write(chunk);
    });
    server.on('data', (chunk) => {
      if (link.deaf) return;
      if (this.delayMs > 0) setTimeout(() => client.write(chunk), this.delayMs);
      else client.write(chunk);
    });
    client.on('error', link.cut).on('close', link.cut);
    // The server's last words, such as why it ended the session, still arrive.
    server.on('error', () => undefined).on('close', () => link.deaf || client.end());
  }
}
