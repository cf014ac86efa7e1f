import { expect, it } from 'vitest';
import { MANAGED } from '../../kube/names.js';
import { host } from '../../testing/desired.js';
import { copiedMetadata } from './new-host.js';

it.each(['app.kubernetes.io/instance', 'kapp.k14s.io/app', 'objectset.rio.cattle.io/hash'])(
  'does not copy the label %s, by which a deployment tool would prune the object',
  (key) => {
    expect(copiedMetadata(host({ labels: { rack: 'r1', [key]: 'a' } }), {}).labels).toEqual({ rack: 'r1', ...MANAGED });
  },
);
