import type { Command } from 'commander';
import { verb } from '../frame/define.js';
import { online } from '../frame/session.js';
import { refOf } from '../input/values.js';

export function define(host: Command): void {
  verb(host, 'get <name>', 'Show a host', ['hostledger host get r1-n01 -o yaml']).action(
    online(async ({ client, print }, name: string) => print.result(await client.hosts.get(refOf(name)))),
  );
}
