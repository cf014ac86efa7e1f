import type { Address } from '../kube/object.js';
import { isLeaving } from '../ledger/desired.js';
import { sweepHosts } from '../metal3/sweep.js';
import type { Outcome } from '../reconciling/queue.js';
import type { Scope } from '../reconciling/scope.js';
import { leave } from './leave.js';
import { standsFor } from './object.js';
import { show } from './show.js';
import { meetStranger } from './stranger.js';

/** One name in one namespace: it can have one object, one live claim, and any number of claims that are leaving. */
export async function reconcileClaim(scope: Scope, address: Required<Address>): Promise<Outcome> {
  const outcomes: Outcome[] = [];
  const placed = scope.desired.at(address);
  const live = placed.find((one) => !isLeaving(one));
  const object = scope.claims.get(address);
  const bearer = object && placed.find((one) => standsFor(object, one));

  if (object && !bearer) {
    outcomes.push(await meetStranger(scope, object, live));
    // The ledger has answered with news, which wakes this key again.
    if (scope.desired.at(address).some((one) => !placed.includes(one))) return 'waiting';
  }
  for (const one of placed.filter(isLeaving))
    outcomes.push(await leave(scope, one, one === bearer ? object : undefined));
  if (live) outcomes.push(await show(scope, live));
  if (scope.parts.settings.handOff) await sweepHosts(scope, address);
  return outcomes.find((outcome) => outcome !== 'done') ?? 'done';
}
