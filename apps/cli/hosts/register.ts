import type { Command } from 'commander';
import { verb } from '../command/define.js';
import { online } from '../command/session.js';
import { checked, readDocument } from '../input/document.js';
import { nameOf, overlay } from '../input/fields.js';
import { hostFields, type HostFlags, withHostFlags } from './host-flags.js';
import { printHost } from './views.js';

export function define(host: Command): void {
  withHostFlags(
    verb(host, 'register [name]', 'Add a machine to the ledger', [
      'hostledger host register r9-n01 --bmc ipmi://192.0.2.91 --boot-mac 52:54:00:ab:09:01 --label rack=r9',
      'hostledger host register -f r9-n02.yaml',
    ]),
  ).action(
    online(async ({ client, print }, name: string | undefined, flags: HostFlags) => {
      const file = await readDocument(flags.file);
      const fields = overlay(file, { name: nameOf(name, file), ...hostFields(flags) });
      const added = await client.hosts.register(await checked('hosts.register', fields));
      const why = added.quarantine ? `: ${added.quarantine.reason}` : '';
      await printHost(print, added, [`Host ${added.name} is in pool ${added.pool}, and ${added.state}${why}`]);
    }),
  );
}
