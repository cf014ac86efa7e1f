import type { Command } from 'commander';
import { verb } from '../frame/define.js';
import { UsageError } from '../frame/errors.js';
import { online } from '../frame/session.js';
import { checked, FILE_FLAG, readDocument } from '../input/document.js';
import { type Fields, nameOf, overlay, removals } from '../input/fields.js';
import { IF_VERSION, unset, type Versioned } from '../input/flags.js';
import { integer, list, pairs, refOf } from '../input/values.js';
import { printHost } from './views.js';

/** The values are checked as a whole, together with the file's. */
type HostFlags = Fields & { file?: string };

const withHostFlags = (command: Command): Command =>
  command
    .option(...FILE_FLAG)
    .option('--pool <name>', 'Its pool')
    .option('--bmc <address>', 'Such as redfish://192.0.2.10/redfish/v1/Systems/1 or ipmi://192.0.2.10')
    .option('--bmc-credentials <name>', "The name of the BMC's Secret, never a password")
    .option('--credentials-version <n>', 'Raise it whenever the password changes', integer)
    .option('--bmc-alias <address>', 'Other addresses or names of the same controller', list)
    .option('--bmc-network <name>', 'Scopes the address, for sites that reuse ranges')
    .option('--bmc-gateway', 'The address is an emulator or a NAT in front of many controllers')
    .option('--allow-unresolved', "Accept a BMC's host name that does not resolve")
    .option('--boot-mac <mac>', 'The MAC that it boots from')
    .option('--mac <mac>', 'All its other MACs', list)
    .option('--label <key=value>', 'A label; repeat for more', pairs)
    .option('--annotation <key=value>', 'Free text; repeat for more', pairs)
    .option('--arch <name>', 'Such as x86_64')
    .option('--cpus <n>', 'Its CPUs', integer)
    .option('--memory-mib <n>', 'Its memory', integer)
    .option('--disk-gib <n>', 'Its disk space', integer)
    .option('--gpus <n>', 'Its GPUs', integer)
    .option('--serial <text>', 'Its serial number')
    .option('--vendor <text>', 'Its maker')
    .option('--model <text>', 'Its model');

function hostFields(flags: HostFlags): Fields {
  const { arch, cpus, gpus, serial, vendor, model } = flags;
  return {
    pool: flags.pool,
    bmc: {
      address: flags.bmc,
      credentialsName: flags.bmcCredentials,
      credentialsVersion: flags.credentialsVersion,
      aliases: flags.bmcAlias,
      network: flags.bmcNetwork,
      gateway: flags.bmcGateway,
      allowUnresolved: flags.allowUnresolved,
    },
    bootMACAddress: flags.bootMac,
    macAddresses: flags.mac,
    labels: flags.label,
    annotations: flags.annotation,
    hardware: { arch, cpus, memoryMiB: flags.memoryMib, diskGiB: flags.diskGib, gpus, serial, vendor, model },
  };
}

/** An unset shell variable must not take from a host what keeps a second record off its machine. */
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
