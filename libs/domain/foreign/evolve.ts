import type { ClusterRecord } from '../model/records.js';
import { created, updated, type Evolvers } from '../model/stamp.js';
import { changesOf, dayOf } from './limits.js';

const REFUSALS = { namespace: 10, cluster: 200 };

function counted(cluster: ClusterRecord, namespace: string, at: string): ClusterRecord['foreignChanges'] {
  const day = dayOf(at);
  const today = cluster.foreignChanges?.day === day ? cluster.foreignChanges.counts : [];
  return {
    day,
    counts: [...today.filter(([one]) => one !== namespace), [namespace, changesOf(cluster, namespace, at) + 1]],
  };
}

export const foreignEvolvers = {
  ForeignHostSeen(state, { objectId, admitted, ...seen }, stamp) {
    const known = state.foreignHosts.get(objectId);
    const createdAt = known && !known.gone ? known.createdAt : stamp.at;
    const admittedAt = admitted ? stamp.at : undefined;
    state.put({ kind: 'foreign', ...created(objectId, stamp), createdAt, ...seen, admittedAt });
    const cluster = state.clusters.of(seen.clusterId);
    state.put(updated(cluster, stamp, { foreignChanges: counted(cluster, seen.namespace, stamp.at) }));
  },

  ForeignHostGone(state, { objectId }, stamp) {
    state.put(updated(state.foreignHosts.of(objectId), stamp, { gone: true }));
  },

  ForeignHostRefused(state, { clusterId, ...refusal }, stamp) {
    const cluster = state.clusters.of(clusterId);
    const { namespace, name } = refusal;
    const earlier = (cluster.refusals ?? []).filter((one) => one.namespace !== namespace || one.name !== name);
    const dropped = earlier.filter((one) => one.namespace === namespace).at(-REFUSALS.namespace);
    const refusals = [...earlier.filter((one) => one !== dropped), { ...refusal, at: stamp.at }].slice(
      -REFUSALS.cluster,
    );
    state.put(updated(cluster, stamp, { refusals, foreignChanges: counted(cluster, namespace, stamp.at) }));
  },
} satisfies Partial<Evolvers>;
