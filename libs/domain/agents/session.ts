import { failedPrecondition, invalid, type Output, type SignedHead } from '#contracts';
import type { ClusterRecord } from '../model/records.js';
import { isInService } from '../model/service.js';
import type { Context, Rules, SeenHead } from '../model/rule.js';
import type { State } from '../model/state.js';
import { clusterFor } from '../tenancy/clusters/views.js';

export function clusterOfCaller(state: State, name: string | undefined, context: Context): ClusterRecord {
  const id = name === undefined ? context.principal.clusterId : undefined;
  if (id === undefined && name === undefined) throw invalid('cluster', 'is required');
  return clusterFor(state, { id, name }, context);
}

/** The cluster of an agent that is still its active one. */
export function clusterOfSession(
  state: State,
  input: { cluster?: string; epoch: number },
  context: Context,
): ClusterRecord {
  const cluster = clusterOfCaller(state, input.cluster, context);
  if (cluster.epoch === input.epoch && cluster.instance !== undefined) return cluster;
  throw failedPrecondition(`epoch ${input.epoch} of cluster ${cluster.name} is over; connect again`, {
    superseded: true,
  });
}

export const seenByAgent = (
  { seen, cluster }: { seen?: SignedHead; cluster?: string },
  checkRequest: SeenHead['checkRequest'],
): SeenHead | undefined =>
  seen && { head: seen, clusterOf: (state, context) => clusterOfCaller(state, cluster, context), checkRequest };

export const ledgerOf = (
  state: State,
  cluster: ClusterRecord,
  { head, sign }: Context,
): { head: SignedHead; onHold: boolean } => ({
  head: sign?.(head) ?? head,
  onHold: !isInService(state) || cluster.hold !== undefined,
});

function checkPin(state: State, cluster: ClusterRecord, uid: string): void {
  if (cluster.uid !== undefined && cluster.uid !== uid) {
    throw failedPrecondition(
      `cluster ${cluster.name} is pinned to another Kubernetes cluster: check the kubeconfig. If it was rebuilt, run: hostledger cluster unpin ${cluster.name} --reason REASON`,
    );
  }
  for (const other of state.clusters.live()) {
    if (other.uid === uid && other !== cluster) {
      throw failedPrecondition(
        `this Kubernetes cluster is already pinned under a name other than ${cluster.name}: check the kubeconfig`,
      );
    }
  }
}

export const sessionRules = {
  'agents.connect': {
    about: 'cluster',
    isSafeWhenLate: true,
    seenHead: (input) =>
      seenByAgent(input, (state, context) =>
        checkPin(state, clusterOfCaller(state, input.cluster, context), input.clusterUid),
      ),
    *decide(state, { cluster: name, instance, clusterUid }, context) {
      const cluster = clusterOfCaller(state, name, context);
      checkPin(state, cluster, clusterUid);
      if (cluster.instance !== instance) {
        yield {
          type: 'AgentConnected',
          data: { clusterId: cluster.id, clusterUid, instance, epoch: cluster.epoch + 1 },
        };
      }
      return cluster.id;
    },
    show(state, id, { instance }, context): Output<'agents.connect'> {
      const cluster = state.clusters.of(id);
      // A repeat must not hand a later agent's epoch to this one.
      if (cluster.instance !== instance)
        throw failedPrecondition(`another agent has connected to ${cluster.name} since`, { superseded: true });
      return { cluster: cluster.name, epoch: cluster.epoch, ...ledgerOf(state, cluster, context) };
    },
  },
} satisfies Rules;
