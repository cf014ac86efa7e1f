import type { Condition } from '#contracts';
import { condition } from '../../kube/conditions.js';
import { CLUSTER_PAUSED } from '../../kube/names.js';
import type { ClaimObject, ClusterObject } from '../../kube/schemas.js';
import type { Placed } from '../../ledger/desired.js';
import { type Answers, ask, finish, type Plan } from '../../runtime/plan.js';
import { classesShown, type ClassPair } from '../classes/arrival.js';
import { moveMetadata, moveStageOf } from './move-stage.js';
import { mirrorLabels, objectOwns, specOf } from './object.js';

export interface ObservedPlace {
  /** An object that does not stand for the claim has its name. */
  isNameTaken: boolean;
  /** `coming`: it is missing, and the agent will create it. */
  namespace: 'open' | 'closed' | 'coming';
  clusters: ClusterObject[];
  /** The classes that must be there first. Only an arriving claim has any. */
  classes: ClassPair[];
}

type Created = { object: ClaimObject } | { problem: Condition } | 'waiting';

const notMirrored = (reason: string, message: string): Plan<Created> =>
  finish({ problem: condition('Mirrored', false, reason, message) });

/** Creates the object of a claim that has none, or says why not. */
export function planCreate(placed: Placed, observed: ObservedPlace, answers: Answers): Plan<Created> {
  const { desired, placement } = placed;
  const { namespace } = placement;
  const { name } = desired.claim;
  if (observed.isNameTaken) {
    return notMirrored('ForeignObject', `another BareMetalClaim is in the way at ${namespace}/${name}; delete that`);
  }
  if (objectOwns(placed)) {
    const way = 'apply it again to own the claim, or release the claim through the API';
    return notMirrored('ObjectMissing', `BareMetalClaim ${namespace}/${name} is gone, but released nothing; ${way}`);
  }
  if (observed.namespace === 'coming') return finish('waiting');
  if (observed.namespace === 'closed')
    return notMirrored('NamespaceMissing', `the cluster has no namespace ${namespace}`);
  const shown = classesShown(observed.classes);
  if (shown !== true) return shown ? notMirrored('ForeignObject', shown.obstacle) : finish('waiting');

  const answer = answers.createClaim;
  if (answer) return 'refusal' in answer ? notMirrored('WriteRefused', answer.refusal) : finish(answer);
  const move = moveMetadata(moveStageOf(placed, { object: undefined, clusters: observed.clusters }));
  const labels = { ...mirrorLabels(desired), ...move.labels };
  // `hostledger move` takes no claim whose Cluster is paused. So this pause came from the annotation, which goes along.
  const isPaused = placement.intent === 'arrive' && desired.pausedByCluster;
  const annotations = { ...move.annotations, [CLUSTER_PAUSED]: isPaused ? '' : undefined };
  return ask({
    ask: 'createClaim',
    object: { metadata: { namespace, name, labels, annotations }, spec: specOf(placed) },
  });
}
