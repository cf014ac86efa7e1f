import type { RawEntry } from '../findings.js';
import { fieldsOf } from '../values/fields.js';
import { putDerivedLabel } from '../values/labels.js';
import { flagOf, type Format, itemsOf, mappingOf, nameAfterMac, type Reading } from './format.js';
import { addPort } from './ironic.js';
import type { Part } from './part.js';

/** What the hosts of both files have. */
function readHost(host: Part, nameKey: string, reading: Reading): RawEntry {
  const raw = reading.addHost(host);
  const bmc = mappingOf(raw, host.at('bmc'));
  raw.cannotShowUse = true;
  raw.login = { username: bmc.at('username').verbatim(), password: bmc.at('password').verbatim() };
  raw.host = {
    name: host.at(nameKey).text(),
    bmc: { address: bmc.at('address').scalar() },
    bootMACAddress: host.at('bootMACAddress').scalar(),
    metal3: {
      bootMode: host.at('bootMode').scalar(),
      rootDeviceHints: host.at('rootDeviceHints').take(),
      disableCertificateVerification: flagOf(raw, bmc.at('disableCertificateVerification')),
    },
  };
  putDerivedLabel(raw, 'role', host.at('role').text(), reading.findings);
  return raw;
}

/** OpenShift's install-config.yaml. */
export const installConfig: Format = {
  recognizes: (object, { kind }) => !kind && 'baseDomain' in object && 'platform' in object,
  read(config, reading) {
    const hosts = config.at('platform', 'baremetal', 'hosts').items();
    const [platform = 'none'] = Object.keys(fieldsOf(config.at('platform').peek()));
    if (hosts.length === 0) {
      reading.findings.hostless.add(
        `this install-config.yaml lists none under platform.baremetal.hosts (its platform is ${platform.slice(0, 40)}); an agent-based installation has them in agent-config.yaml`,
      );
    }
    for (const host of hosts) nameAfterMac(readHost(host, 'name', reading), reading.findings);
  },
};

/** agent-config.yaml, of OpenShift's agent-based installer. */
export const agentConfig: Format = {
  recognizes: (object, { kind }) => kind === 'AgentConfig' || (!kind && 'rendezvousIP' in object),
  read(config, reading) {
    for (const host of config.at('hosts').items()) {
      const raw = readHost(host, 'hostname', reading);
      for (const nic of itemsOf(raw, host.at('interfaces')))
        addPort(raw, { mac: nic.at('macAddress').scalar(), mayBoot: true });
      nameAfterMac(raw, reading.findings);
    }
  },
};
