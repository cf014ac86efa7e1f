import type { Condition, ErrorBody } from '#contracts';
import { type Address, isDeleting } from '../../kube/object.js';
import type { ClaimObject } from '../../kube/schemas.js';
import { isLeaving, type Placed } from '../../ledger/desired.js';
import type { Context } from '../../runtime/context.js';
import type { Outcome } from '../../runtime/queue.js';
import { runPlan } from '../../runtime/run-plan.js';
import { runSteps } from '../../runtime/steps.js';
import { observeArrivingClasses } from '../classes/reconcile.js';
import type { Metal3Controller } from '../metal3/reconcile.js';
import { blocksMove, planCloseMove, planOpenMove, planUnblockMove } from './clusterctl.js';
import { type ObservedPlace, planCreate } from './create.js';
import { planLeave, removeObject } from './leave.js';
import { type MoveStage, moveStageOf, type ObservedClaim } from './move-stage.js';
import { standsFor } from './object.js';
import { planOverlookedDeletion, wasFinalizerOverlooked } from './overlooked.js';
import { reportPause } from './pause.js';
import { reportProblems } from './status.js';
import { planDeletion, planSync } from './sync.js';
import { planUnmatched } from './unmatched.js';

const MOST_OVERLOOKED = 1000;

const addressOf = ({ desired, placement }: Placed): Required<Address> => ({
  namespace: placement.namespace,
  name: desired.claim.name,
});

/** Observes a claim, and runs the plans for it in their order. */
export class ClaimController {
  /** The latest objects whose deletion overlooked the finalizer: when each was created, by UID. */
  readonly #overlooked = new Map<string, string | undefined>();

  constructor(
    private readonly context: Context,
    private readonly metal3: Metal3Controller,
  ) {
    context.claims.onRemoval = (last) => this.#onRemoval(last);
  }

  /** One name in one namespace: it can have one object, one live claim, and any number of claims that are leaving. */
  async reconcile(address: Required<Address>): Promise<Outcome> {
    const { desired, claims } = this.context;
    const outcomes: Outcome[] = [];
    const placed = desired.at(address);
    const object = claims.get(address);
    const matched = object && placed.find((one) => standsFor(object, one));

    if (object && !matched) {
      outcomes.push(await runPlan(this.context, planUnmatched, desired.snapshotAt(address), object));
      // The ledger's answer has changed the claims here, and that has queued this key again.
      if (desired.at(address).some((one) => !placed.includes(one))) return 'waiting';
    }
    for (const one of placed.filter(isLeaving))
      outcomes.push(await this.#leave(one, one === matched ? object : undefined));
    const live = placed.find((one) => !isLeaving(one));
    if (live) outcomes.push(await this.#show(live));
    await this.metal3.sweep(address);
    return outcomes.find((outcome) => outcome !== 'done') ?? 'done';
  }

  #onRemoval(last: ClaimObject): void {
    if (!wasFinalizerOverlooked(last)) return;
    const [oldest] = this.#overlooked.set(last.metadata.uid, last.metadata.creationTimestamp).keys();
    if (oldest && this.#overlooked.size > MOST_OVERLOOKED) this.#overlooked.delete(oldest);
    this.context.wake('claim', last.metadata);
  }

  async #leave(placed: Placed, object: ClaimObject | undefined): Promise<Outcome> {
    const { context, metal3 } = this;
    if (placed.placement.intent === 'release') {
      const problems = placed.desired.handOff ? await metal3.release(placed) : [];
      return runPlan(context, planLeave, placed, { object, problems });
    }
    if (object) await runSteps(context, removeObject(object));
    return runPlan(context, planLeave, placed, { object: undefined, problems: await metal3.checkLeftBehind(placed) });
  }

  /** A claim that lives here, or that a move is bringing. */
  async #show(placed: Placed): Promise<Outcome> {
    const { context } = this;
    const problems: Condition[] = [];
    let { object } = this.#observe(placed);
    if (!object && !placed.desired.openForMove) {
      const created = await runPlan(context, planCreate, placed, this.#observePlace(placed));
      if (created === 'waiting') return 'waiting';
      if ('object' in created) object = created.object;
      else problems.push(created.problem);
    }
    const observed = { ...this.#observe(placed), object };
    const stage = moveStageOf(placed, observed);
    await runSteps(context, reportPause(placed, observed));
    const absence = { overlooked: this.#overlooked, clusters: observed.clusters };
    if (!object && (await runPlan(context, planOverlookedDeletion, placed, absence))) return 'done';
    const refusal = object && (await this.#sync(placed, object, stage));
    problems.push(...(await this.#reconcileHosts(placed, stage)));
    await runSteps(context, reportProblems(placed, problems));
    return refusal || problems.length > 0 ? 'waiting' : 'done';
  }

  async #sync(placed: Placed, object: ClaimObject, stage: MoveStage): Promise<ErrorBody | undefined> {
    const { context } = this;
    const { namespace } = placed.placement;
    const clusters = context.clusters.in(namespace);
    const observed = {
      object,
      stage,
      clusters,
      isNamespaceClosed: context.isClosed(namespace),
      canHandOff: this.metal3.canHandOff,
    };
    if (isDeleting(object)) return runPlan(context, planDeletion, placed, observed);
    const refusal = await runPlan(context, planSync, placed, observed);
    // The agent's own writes queue no key, though they can bring the next stage.
    if (moveStageOf(placed, this.#observe(placed)) !== stage) context.wake('claim', object.metadata);
    return refusal;
  }

  /** For `clusterctl move`, the ledger is told first, then Metal3 is made to let go, and only then is the block lifted. */
  async #reconcileHosts(placed: Placed, stage: MoveStage): Promise<Condition[]> {
    const { context, metal3 } = this;
    if (placed.desired.disowning) return metal3.disown(placed);
    const { object } = this.#observe(placed);
    switch (stage) {
      case 'none':
      case 'blocked':
      case 'opening': {
        const problems = [...(await metal3.release(placed)), ...(await metal3.handOff(placed))];
        return stage === 'opening' ? runPlan(context, planOpenMove, placed, problems) : problems;
      }
      case 'open':
        return object && blocksMove(object) ? runPlan(context, planUnblockMove, object, await metal3.park(placed)) : [];
      case 'closing':
        return runPlan(context, planCloseMove, placed, { object, canHandOff: metal3.canHandOff });
      case 'settling':
        return [];
    }
  }

  #observe(placed: Placed): ObservedClaim {
    const found = this.context.claims.get(addressOf(placed));
    return {
      object: found && standsFor(found, placed) ? found : undefined,
      clusters: this.context.clusters.in(placed.placement.namespace),
    };
  }

  #observePlace(placed: Placed): ObservedPlace {
    const { context } = this;
    const { namespace, intent, class: used } = placed.placement;
    const isComing = context.dependencies.selfServe && !context.namespaces.get({ name: namespace });
    return {
      isNameTaken: context.claims.get(addressOf(placed)) !== undefined,
      namespace: isComing ? 'coming' : context.isClosed(namespace) ? 'closed' : 'open',
      clusters: context.clusters.in(namespace),
      classes: intent === 'arrive' ? observeArrivingClasses(context, namespace, used) : [],
    };
  }
}
