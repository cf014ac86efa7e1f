import type { Command } from 'commander';
import { FILE_FLAG } from '../input/document.js';
import type { Fields } from '../input/fields.js';
import { integer, list, pairs } from '../input/values.js';

/** The values are checked as a whole, together with the file's. */
export type HostFlags = Fields & { file?: string };

export const withHostFlags = (command: Command): Command =>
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
    .option('--disk-serial <text>', 'The serial numbers of all its disks', list)
    .option('--vendor <text>', 'Its maker')
    .option('--model <text>', 'Its model');

export function hostFields(flags: HostFlags): Fields {
  const { arch, cpus, gpus, serial, vendor, model, diskSerial: diskSerials } = flags;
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
    hardware: {
      arch,
      cpus,
      memoryMiB: flags.memoryMib,
      diskGiB: flags.diskGib,
      gpus,
      serial,
      vendor,
      model,
      diskSerials,
    },
  };
}
