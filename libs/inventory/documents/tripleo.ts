import { usualArch } from '#contracts';
import { readCount, readDiskGiB, readMemoryMiB } from '../values/amounts.js';
import { putDerivedLabel } from '../values/labels.js';
import { plainKey } from '../values/text.js';
import { type Format, itemsOf, nameAfterMac, valueOf } from './format.js';
import { bmcOfNode, type Setting } from './ironic-bmc.js';
import { bootModeOf, capabilitiesOf, rootDeviceOf } from './ironic-properties.js';
import { addPort, portOf } from './ironic.js';
import type { Part } from './part.js';

/** TripleO's name for each key of Ironic's `driver_info`, whose prefix `pm_type` gives. */
const KEYS = new Map([
  ['address', 'pm_addr'],
  ['port', 'pm_port'],
  ['username', 'pm_user'],
  ['password', 'pm_password'],
  ['system_id', 'pm_system_id'],
]);

/** A node may also have keys of `driver_info` as they are, such as `ipmi_priv_level`. */
function settingsOf(node: Part): Setting {
  const family = /(ipmi|redfish|drac|ilo|irmc)(tool|5)?$/.exec(plainKey(String(node.at('pm_type').peek())))?.[1];
  return (key) => {
    const own = family && key.startsWith(`${family}_`) ? KEYS.get(key.slice(family.length + 1)) : undefined;
    return node.at(own !== undefined && node.at(own).isSet ? own : key);
  };
}

/** A node of TripleO's instackenv.json. */
export const tripleoNodes: Format = {
  recognizes: (object) => 'pm_type' in object || 'pm_addr' in object,
  read(node, reading) {
    const [raw, { findings }] = [reading.addHost(node), reading];
    const found = bmcOfNode(settingsOf(node), node.at('pm_type'), node.at('boot_interface'));
    const capabilities = capabilitiesOf(node.at('capabilities'));
    if (!found && node.at('pm_addr').isSet)
      findings.noteHost(raw, 'pm_type is no kind of BMC that is known, so no BMC is given');
    raw.cannotShowUse = true;
    raw.login = found?.login;
    raw.host = {
      name: node.anyOf('name', 'uuid').text(),
      bmc: found?.bmc,
      hardware: {
        arch: valueOf(raw, node.at('arch'), usualArch),
        cpus: valueOf(raw, node.at('cpu'), readCount),
        memoryMiB: valueOf(raw, node.at('memory'), readMemoryMiB),
        diskGiB: valueOf(raw, node.at('disk'), readDiskGiB),
      },
      metal3: {
        ...found?.metal3,
        bootMode: bootModeOf(raw, capabilities),
        rootDeviceHints: rootDeviceOf(raw, node.at('root_device'), findings),
      },
    };
    for (const key of ['ports', 'mac']) for (const port of itemsOf(raw, node.at(key))) addPort(raw, portOf(port));
    putDerivedLabel(raw, 'resource-class', node.at('resource_class').text(), findings);
    putDerivedLabel(raw, 'role', node.at('profile').text() ?? capabilities.at('profile').text(), findings);
    nameAfterMac(raw, findings);
  },
};
