import { connect } from 'node:net';
import { LOOPBACK } from '../processes/ports.js';

export interface Greeting {
  serverName: string;
  /** The servers of its cluster that it has a route to, itself included. */
  members: number;
}

/** Reads the INFO line that a NATS server sends to every newcomer, before TLS and authentication. */
export async function readGreeting(port: number): Promise<Greeting> {
  const socket = connect(port, LOOPBACK).setEncoding('utf8');
  socket.setTimeout(2000, () => socket.destroy(new Error(`no greeting on port ${port}`)));
  let text = '';
  for await (const chunk of socket) {
    text += String(chunk);
    if (text.includes('\r\n') || text.length > 65_536) break;
  }
  const info: { server_name?: unknown; connect_urls?: unknown } = JSON.parse(/^INFO (.*)/.exec(text)?.[1] ?? '{}');
  return {
    serverName: String(info.server_name),
    members: Array.isArray(info.connect_urls) ? info.connect_urls.length : 1,
  };
}
