import { connect } from 'node:net';
import { LOOPBACK } from '../processes/ports.js';

export interface ServerInfo {
  serverName: string;
  /** The servers of its cluster that it has a route to, itself included. */
  members: number;
}

/** Reads the INFO line that a NATS server sends on every new connection, before TLS and authentication. */
export async function readServerInfo(port: number): Promise<ServerInfo> {
  const socket = connect(port, LOOPBACK).setEncoding('utf8');
  socket.setTimeout(2000, () => socket.destroy(new Error(`no INFO line on port ${port}`)));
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
