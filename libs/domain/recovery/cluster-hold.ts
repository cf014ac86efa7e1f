import type { Cluster, Head } from '#contracts';
import { same } from '../collections/same.js';
import { lookUp } from '../model/lookup.js';
import type { ClusterRecord } from '../model/records.js';
import type { Rule, RuleFor } from '../model/rule.js';
import type { State } from '../model/state.js';
import { showCluster } from '../tenancy/clusters/views.js';
import { isKnownLoss } from './hold.js';

const show = (state: State, id: string): Cluster => showCluster(state.clusters.of(id));

/** An agent can make up any number of heads, so a cluster that is on hold takes no more of them. */
export const wouldHoldCluster = (state: State, cluster: ClusterRecord, { position, hash }: Head): boolean =>
  !cluster.hold && !same(cluster.lostHead, { position, hash }) && !isKnownLoss(state, { position, hash });

const hold: Rule<{ clusterId: string; lost: Head }, Cluster> = {
  about: 'cluster',
  *decide(state, { clusterId, lost }) {
    const reason = `its agent says that it has seen event ${lost.position}, which the ledger does not have and no broker signed`;
    if (wouldHoldCluster(state, state.clusters.of(clusterId), lost))
      yield { type: 'ClusterHeld', data: { clusterId, reason, lost } };
    return clusterId;
  },
  show,
};

const resume: RuleFor<'clusters.resume'> = {
  about: 'cluster',
  *decide(state, input) {
    const { id: clusterId, hold } = lookUp(state.clusters, 'cluster', input);
    if (hold) yield { type: 'ClusterResumed', data: { clusterId, reason: input.reason } };
    return clusterId;
  },
  show,
};

/** The rule that the broker runs when an agent shows an unsigned head that the ledger lacks. */
export const CLUSTER_HOLD_RULE = 'clusters.hold';

export const clusterHoldRules = { [CLUSTER_HOLD_RULE]: hold, 'clusters.resume': resume };
