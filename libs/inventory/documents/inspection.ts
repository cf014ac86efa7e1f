import type { Fields } from '../findings.js';
import type { Part } from './part.js';

export interface Disk {
  bytes: number;
  serial: string | undefined;
  /** Its WWN or the like, which is the same on every path to the disk. */
  id: string | undefined;
}

export interface Inspected {
  hardware: Fields;
  macAddresses: string[];
}

/** The size and the serials of a host's disks. A disk with several paths counts once. */
export function storageOf(paths: Disk[]): Fields {
  // The volumes of one RAID controller may share a serial, and some cheap disks a WWN.
  const disks = new Map(
    paths.map((disk, index) => [disk.id ? `${disk.id} ${disk.serial} ${disk.bytes}` : index, disk]),
  );
  const bytes = [...disks.values()].reduce((sum, disk) => sum + disk.bytes, 0);
  const serials = [...new Set(paths.flatMap(({ serial }) => serial ?? []))];
  return {
    diskGiB: bytes === 0 ? undefined : Math.floor(bytes / 2 ** 30),
    diskSerials: serials.length > 0 ? serials : undefined,
  };
}

/** Inspection also lists ports with other addresses, such as InfiniBand's and Fibre Channel's. Those stay unused. */
export const ethernetMacs = (macs: Part[]): string[] =>
  macs
    .filter((mac) => String(mac.peek()).length <= 17 && !/^[0:]+$/.test(String(mac.peek())))
    .flatMap((mac) => mac.text() ?? []);

function diskOf(disk: Part): Disk {
  const [whole, wwn, extension] = ['wwnWithExtension', 'wwn', 'wwnVendorExtension'].map((key) => disk.at(key).text());
  return {
    bytes: Number(disk.at('sizeBytes').take() ?? 0),
    serial: disk.at('serialNumber').text(),
    id: whole ?? (wwn && wwn + (extension ?? '')),
  };
}

/** Metal3's hardware details. */
export function inspected(details: Part): Inspected | undefined {
  if (!details.isSet) return undefined;
  const system = details.at('systemVendor');
  return {
    hardware: {
      arch: details.at('cpu', 'arch').text(),
      cpus: details.at('cpu', 'count').take(),
      memoryMiB: details.at('ramMebibytes').take(),
      ...storageOf(details.at('storage').items().map(diskOf)),
      serial: system.at('serialNumber').text(),
      vendor: system.at('manufacturer').text(),
      model: system.at('productName').text(),
    },
    macAddresses: ethernetMacs(
      details
        .at('nics')
        .items()
        .map((nic) => nic.at('mac')),
    ),
  };
}
