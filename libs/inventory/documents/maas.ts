import { usualArch } from '#contracts';
import type { Fields, Findings, RawEntry } from '../findings.js';
import { readCount, readMemoryMiB } from '../values/amounts.js';
import { fieldsOf, isFields } from '../values/fields.js';
import { putDerivedLabel } from '../values/labels.js';
import { applyStatus } from '../values/status.js';
import { quoted } from '../values/text.js';
import { flagOf, type Format, itemsOf, stateOf, valueOf } from './format.js';
import { ethernetMacs, storageOf } from './inspection.js';
import { metal3Address } from './ironic-bmc.js';
import { Part } from './part.js';

const BOOT_MODES = new Map([
  ['uefi', 'UEFI'],
  ['pxe', 'legacy'],
]);

const isMachine = (object: Fields): boolean => 'system_id' in object && 'hostname' in object;

/** `machines power-parameters` prints each machine's under its system id. */
const isPowerList = (object: Fields): boolean =>
  Object.values(object).every(isFields) && Object.values(object).some((one) => 'power_address' in fieldsOf(one));

/** For other power types the address is that of a hypervisor or a power strip, which many machines share. */
function readPower(raw: RawEntry, scheme: string | undefined, power: Part): void {
  if (scheme !== 'ipmi' && scheme !== 'redfish') return;
  const given = power.at('power_address').text();
  if (!given) return;
  const privilege =
    scheme === 'ipmi'
      ? power
          .at('privilege_level')
          .text()
          ?.replace(/^ADMIN$/, 'ADMINISTRATOR')
      : undefined;
  const system = scheme === 'redfish' ? power.at('node_id').text() : undefined;
  raw.host.bmc = { address: metal3Address(scheme, { given, system, privilege }) };
  raw.login = { username: power.at('power_user').verbatim(), password: power.at('power_pass').verbatim() };
}

function hardwareOf(raw: RawEntry, machine: Part): Fields {
  const info = machine.at('hardware_info');
  const disks = itemsOf(raw, machine.at('physicalblockdevice_set')).map((disk) => ({
    bytes: Number(disk.at('size').take() ?? 0),
    serial: disk.at('serial').text(),
    id: disk.at('id_path').text(),
  }));
  return {
    arch: valueOf(raw, machine.at('architecture'), (text) => usualArch(text.replace(/\/.*/, ''))),
    // Both are 0 until the machine is commissioned.
    cpus: valueOf(raw, machine.at('cpu_count'), readCount) || undefined,
    memoryMiB: valueOf(raw, machine.at('memory'), readMemoryMiB) || undefined,
    ...storageOf(disks),
    serial: info.at('system_serial').text(),
    vendor: info.at('system_vendor').text(),
    model: info.at('system_product').text(),
  };
}

function readMachine(raw: RawEntry, machine: Part, findings: Findings): void {
  const ports = itemsOf(raw, machine.at('interface_set')).filter((nic) => nic.at('type').text() === 'physical');
  const macAddresses = ethernetMacs(ports.map((nic) => nic.at('mac_address')));
  const [serialNumber, method] = [machine.at('boot_disk', 'serial').text(), machine.at('bios_boot_method')];
  raw.host = {
    name: machine.at('hostname').text(),
    bootMACAddress: machine.at('boot_interface', 'mac_address').scalar(),
    macAddresses: macAddresses.length > 0 ? macAddresses : undefined,
    hardware: hardwareOf(raw, machine),
    metal3: {
      bootMode: BOOT_MODES.has(String(method.peek())) ? BOOT_MODES.get(String(method.take())) : undefined,
      rootDeviceHints: serialNumber && { serialNumber },
    },
  };
  putDerivedLabel(raw, 'zone', machine.at('zone', 'name').text(), findings);
  const status = stateOf(raw, machine.at('status_name'));
  if (status) applyStatus(raw, status, findings);
  raw.cannotShowUse = !status;
  const owner = valueOf(raw, machine.at('owner'), String);
  if (owner) raw.inUse ??= `its owner is ${quoted(owner)}`;
  // `nodes read` also lists MAAS's own controllers.
  const type = machine.at('node_type_name').text() ?? 'Machine';
  if (type !== 'Machine') raw.inUse ??= `in MAAS it is a ${quoted(type)}`;
  if (flagOf(raw, machine.at('locked'))) raw.inUse ??= 'it is locked in MAAS';
}

/** What MAAS prints for `machines read`, and for `machines power-parameters`. */
export function maasMachines(findings: Findings): Format {
  const machines = new Map<string, { raw: RawEntry; powerType: string | undefined }>();
  const powers: { id: string; power: Part; file: string }[] = [];
  return {
    recognizes: (object) => isMachine(object) || isPowerList(object),
    read(document, reading) {
      if (isMachine(fieldsOf(document.peek()))) {
        const raw = reading.addHost(document);
        readMachine(raw, document, findings);
        machines.set(document.at('system_id').text() ?? '', { raw, powerType: document.at('power_type').text() });
      } else {
        for (const [id, power] of document.fields())
          powers.push({ id, power: new Part(power.take()), file: reading.file });
      }
    },
    join() {
      for (const { id, power, file } of powers) {
        const machine = machines.get(id);
        if (machine) readPower(machine.raw, machine.powerType, power);
        findings.leaveOutAll(file, machine ? power.unused() : ['the power parameters of machines that are in no file']);
      }
      for (const { raw } of machines.values()) {
        if (!raw.host.bmc)
          findings.noteHost(raw, 'no IPMI or Redfish BMC is given; MAAS prints those with `machines power-parameters`');
      }
    },
  };
}
