import type { Command } from 'commander';
import { verb } from '../command/define.js';
import { online } from '../command/session.js';
import { UsageError } from '../errors.js';
import { checked, readDocument } from '../input/document.js';
import { nameOf, overlay, removals } from '../input/fields.js';
import { IF_VERSION, unset, type Versioned } from '../input/flags.js';
import { refOf } from '../input/values.js';
import { hostFields, type HostFlags, withHostFlags } from './host-flags.js';
import { printHost } from './views.js';

/** An empty value, as from an unset shell variable, must not remove an address or MAC that guards against duplicates. */
function checkNoneEmpty({ bmc, bmcCredentials, bmcAlias, bmcNetwork, bootMac, mac }: HostFlags): void {
  const given = {
    bmc,
    'bmc-credentials': bmcCredentials,
    'bmc-alias': bmcAlias,
    'bmc-network': bmcNetwork,
    'boot-mac': bootMac,
    mac,
  };
  for (const [flag, value] of Object.entries(given)) {
    if ([value].flat().join('').trim() === '' && value !== undefined)
      throw new UsageError(`--${flag} is empty; to remove a field, use --unset`);
  }
}

export function define(host: Command): void {
  withHostFlags(
    verb(host, 'update <name>', 'Change what is known of a host; the rest stays', [
      'hostledger host update r1-n01 --label rack=r2 --unset labels.spare',
      'hostledger host update r1-n01 --bmc redfish://192.0.2.77/redfish/v1/Systems/1',
    ]),
  )
    .option('--rename <name>', 'Its new name')
    .option(...unset('labels.rack, bmc.network or bootMACAddress'))
    .option(...IF_VERSION)
    .action(
      online(async ({ client, print }, name: string, flags: HostFlags & Versioned & { unset?: string[] }) => {
        checkNoneEmpty(flags);
        const given = overlay(await readDocument(flags.file), { ...hostFields(flags), newName: flags.rename });
        const patch = overlay(given, removals(flags.unset));
        if (Object.keys(patch).length === 0) throw new UsageError('say what to change; --help lists the flags');
        const ref = refOf(name);
        if ('name' in ref) nameOf(name, patch);
        const changed = await client.hosts.update(
          await checked('hosts.update', overlay(patch, { ...ref, ifVersion: flags.ifVersion })),
        );
        await printHost(print, changed, [`Host ${changed.name} is updated, and at version ${changed.version}`]);
      }),
    );
}
