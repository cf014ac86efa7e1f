import { usualArch } from '#contracts';
import { putDerivedLabel } from '../values/labels.js';
import { type Format, itemsOf, type Reading, valueOf } from './format.js';
import { addPort } from './ironic.js';
import { refOf } from './kubernetes.js';
import type { Part } from './part.js';

/** `namespace` is where the cluster's BareMetalHosts and their Secrets are. */
function readNodes(cluster: Part, namespace: string | undefined, reading: Reading): void {
  for (const node of cluster.at('nodes').items()) {
    const raw = reading.addHost(node);
    const credentials = node.at('bmcCredentialsName', 'name');
    const arch = node.at('cpuArchitecture').isSet ? node.at('cpuArchitecture') : cluster.at('cpuArchitecture');
    raw.cannotShowUse = true;
    raw.secret = { namespace: node.at('hostRef', 'namespace').text() ?? namespace, name: credentials.text() };
    raw.host = {
      name: node.at('hostName').text(),
      bmc: { address: node.at('bmcAddress').scalar(), credentialsName: credentials.scalar() },
      bootMACAddress: node.at('bootMACAddress').scalar(),
      hardware: { arch: arch.peek() === 'multi' ? undefined : valueOf(raw, arch, usualArch) },
      metal3: { bootMode: node.at('bootMode').scalar(), rootDeviceHints: node.at('rootDeviceHints').take() },
    };
    for (const nic of itemsOf(raw, node.at('nodeNetwork', 'interfaces')))
      addPort(raw, { mac: nic.at('macAddress').scalar(), mayBoot: false });
    putDerivedLabel(raw, 'role', node.at('role').text(), reading.findings);
  }
}

/** The SiteConfig of OpenShift's zero-touch provisioning, and the ClusterInstance that succeeds it. */
export const ztpSites: Format = {
  recognizes: (_, { kind }) => kind === 'SiteConfig' || kind === 'ClusterInstance',
  read(site, reading) {
    const { namespace } = refOf(site);
    if (reading.kind === 'ClusterInstance') return readNodes(site.at('spec'), namespace, reading);
    for (const cluster of site.at('spec', 'clusters').items())
      readNodes(cluster, cluster.at('clusterName').text(), reading);
  },
};
