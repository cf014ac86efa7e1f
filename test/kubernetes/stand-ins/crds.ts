import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import type { Thing } from '../support/kube.js';

const BARE = { 'clusterctl.cluster.x-k8s.io': '' };

/** The project's real CRD if `HOSTLEDGER_TEST_CRDS` names a folder of them, and else one that takes anything. */
function crd(group: string, version: string, kind: string, plural: string, labels: object): Thing {
  const folder = process.env.HOSTLEDGER_TEST_CRDS;
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  const spec = folder
    ? parse(readFileSync(join(folder, `${group}_${plural}.yaml`), 'utf8')).spec
    : {
        group,
        scope: 'Namespaced',
        names: { kind, plural },
        versions: [{ name: version, served: true, storage: true, subresources: { status: {} }, schema }],
      };
  return { kind: 'CustomResourceDefinition', metadata: { name: `${plural}.${group}`, labels }, spec };
}

function once(make: () => Thing) {
  let made: Thing | undefined;
  return () => (made ??= make());
}

export const foreignCrds = {
  Cluster: once(() => crd('cluster.x-k8s.io', 'v1beta2', 'Cluster', 'clusters', BARE)),
  BareMetalHost: once(() =>
    crd('metal3.io', 'v1alpha1', 'BareMetalHost', 'baremetalhosts', {
      ...BARE,
      'clusterctl.cluster.x-k8s.io/move-hierarchy': '',
    }),
  ),
  HardwareData: once(() => crd('metal3.io', 'v1alpha1', 'HardwareData', 'hardwaredata', BARE)),
};
